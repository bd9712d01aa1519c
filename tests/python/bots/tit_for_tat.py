class Player:
    game = "dilemma"

    def move(self, position):
        return position.history[-1].theirs if position.history else "cooperate"
