class Player:
    game = "takeaway"

    def move(self, position):
        return position.moves()[-1]
