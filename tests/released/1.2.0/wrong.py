class Player:
    game = "takeaway"

    def move(self, position):
        return 99
