"""Uses arena.testing as a student would. looking_ahead_test.cpp runs these."""

import copy
import pickle
import random
import unittest

import arena
from arena.testing import ArenaError, Game

TIC_TAC_TOE = {"columns": 3, "rows": 3, "in_a_row": 3, "gravity": False}


class First:
    def move(self, position):
        return position.moves()[0]


class Positions(unittest.TestCase):
    game = Game("connect", TIC_TAC_TOE)
    start = game.openings[0]

    def test_tic_tac_toe_has_its_known_counts(self):
        seen, endings = set(), {"loss": 0, "tie": 0}

        def walk(position):
            seen.add(position)
            if position.outcome():
                endings[position.outcome()] += 1
            for move in position.moves():
                walk(position.after(move))

        walk(self.start)
        self.assertEqual((len(seen), endings), (5478, {"loss": 209088, "tie": 46080}))

    def test_a_position_is_a_named_tuple_however_it_was_made(self):
        played = self.start.after((2, 1))
        fields = (3, 3, 3, False, "O", False, ".X.......")
        for made in (self.game.Position(*fields), self.start._replace(mark="O", cells=fields[-1]),
                     copy.deepcopy(played), pickle.loads(pickle.dumps(played))):
            self.assertEqual((made, hash(made), made.moves()), (played, hash(played), played.moves()))
        self.assertEqual((played, hash(played)), (fields, hash(fields)))
        self.assertEqual(played.moves()[0], self.game.Move(column=1, row=1))
        self.assertEqual((played.look(), played.mover()), (["...", "...", ".X."], None))
        self.assertRaises(AttributeError, setattr, played, "mark", "X")
        self.assertRaises(AttributeError, setattr, played, "notes", 1)

    def test_a_position_with_a_list_in_it_is_read_anew(self):
        takes = [1]
        position = Game("takeaway", {"cakes": 9}).openings[0]._replace(takes=takes)
        self.assertEqual(position.moves(), [1])
        takes.append(2)
        self.assertEqual(position.moves(), [1, 2])

    def test_positions_are_not_confused_however_many_are_held(self):
        chance = random.Random(1)
        for count in (1, 5, 100):
            held = [self.start] * count
            for _ in range(2000):
                position = chance.choice(held)
                remade = position._replace()
                moves = remade.moves()
                self.assertEqual(position.moves(), moves)
                following = self.start
                if moves:
                    move = chance.choice(moves)
                    following = position.after(move)
                    self.assertEqual(following, remade.after(move))
                held[chance.randrange(count)] = following

    def test_many_moves_are_not_confused(self):
        wide = self.start._replace(columns=50, rows=50, cells="." * 2500)
        self.assertEqual(wide.moves(), [(column, row) for column in range(1, 51) for row in range(1, 51)])

    def test_every_illegal_move_is_refused(self):
        taken = self.start.after([1, 1])
        for move in ((1, 1), (0, 1), (4, 1), (-1, -1), (2**31 - 1, 1)):
            self.assertRaisesRegex(arena.IllegalMove, r"Legal moves: \(1, 2\)", taken.after, move)
        self.assertRaisesRegex(arena.IllegalMove, "no move is", taken._replace(lost=True).after, (2, 2))
        for move in (None, 2, (2,), (2, 2, 2), (2.0, 2), "22", (2**40, 1)):
            self.assertRaisesRegex(TypeError, "is needed", taken.after, move)

    def test_helpers(self):
        played = self.start.after((2, 1))
        self.assertEqual([played.at(2, 1), played.at(9, 9), played.longest_line((1, 1), "X")], ["X", " ", 2])
        self.assertRaisesRegex(TypeError, r"at\(\) takes 2 arguments, not 1", played.at, 2)
        dilemma = Game("dilemma").Position(0, ())
        self.assertEqual(dilemma.points("defect", "cooperate"), 5)
        self.assertRaisesRegex(AttributeError, r"dilemma has no after\(\)", dilemma.after, "defect")


class Kinds(unittest.TestCase):
    def test_a_game_with_a_referee_looks_ahead(self):
        test, game = self, Game("kinds")

        class Player:
            def move(self, position):
                card = position.cards[1]
                test.assertEqual(position.after(card), position._replace(cards=position.cards[:1]))
                test.assertRaisesRegex(arena.IllegalMove, "here: it is another", position.after, position.cards[0])
                test.assertEqual([position.find(suit) for suit in ("hearts", "clubs")], [card, position.cards[0]])
                test.assertIsNone(position.after(card).find("hearts"))
                test.assertEqual(position.import_(200), "é")
                test.assertRaisesRegex(ValueError, "threw an exception: too few", position.import_, 0)
                test.assertRaisesRegex(ValueError, "too large", position.import_, 256)
                return card

        self.assertEqual(game.play(Player(), "builtin:random").outcomes, ["tie", "tie"])


class Games(unittest.TestCase):
    def test_the_first_player_begins(self):
        game = Game("connect", TIC_TAC_TOE)
        for _ in range(4):
            result = game.play(First(), First())
            self.assertEqual(result.outcomes, ["win", "loss"])
        self.assertIn("Player 2 played 1 2.\n    . . .\n    O . .\n    X . .\n", result.story)
        self.assertEqual(game.play(First(), "builtin:perfect").outcomes, ["loss", "win"])
        start = game.openings[0]._replace(cells="...OO....")
        self.assertEqual(game.play(First(), First(), start=start).story.count("played"), 5)

    def test_the_arenas_own_games(self):
        test = self

        class Player:
            def firstmove(self, cakes):
                return False

            def move(self, cakes, last):
                test.assertTrue(0 < arena.time_left() <= 60)
                return arena.cakes.legal_moves(cakes, last)[0]

            def allocation(self, battle):
                return [0] * 9 + [100] if len(battle.history) < 2 else [10] * 10

            def loadout(self, encounter):
                return ["Dagger"]

        cakes = Game("cakes", {"cakes": 1}, {"move": "60s"})
        self.assertEqual(cakes.play(Player(), Player()).outcomes, ["win", "loss"])
        self.assertEqual(Game("castles", {"rounds": 3}).play(Player(), "builtin:uniform").outcomes, ["loss", "win"])
        self.assertEqual(Game("rpg").play(Player(), Player()).outcomes, ["tie", "tie"])

    def test_each_call_that_a_test_makes_has_its_own_time(self):
        class Player:
            def move(self, position):
                had = arena.time_left()
                while arena.time_left() > 0:
                    pass
                return had

        class Deeper(Player):
            pass

        for player in (Player(), Deeper()):
            self.assertTrue(0 < player.move(None) <= 0.11 and 0 < player.move(None) <= 0.11)

    def test_a_seed_repeats_a_game(self):
        game = Game("dilemma", {"noise": 20})
        stories = [random.seed(seed) or game.play(First(), "builtin:random").story for seed in (1, 1, 2)]
        self.assertEqual(stories[0], stories[1])
        self.assertNotEqual(stories[0], stories[2])

    def test_mistakes_reach_the_test(self):
        class Cheat:
            def move(self, position):
                return 7

        class Crasher:
            def move(self, position):
                return 1 // 0

        game = Game("takeaway", {"cakes": 9})
        self.assertRaisesRegex(arena.IllegalMove, "Player 2 played 7", game.play, First(), Cheat())
        self.assertRaises(ZeroDivisionError, game.play, Crasher(), First())
        self.assertRaisesRegex(TypeError, r"Player\(\)", game.play, First, First)
        self.assertRaisesRegex(ArenaError, "2 players", game.play, First())
        self.assertRaisesRegex(ArenaError, "nobody.py", game.play, First(), "nobody.py")
        self.assertRaisesRegex(ArenaError, "connect", Game, "conect")
        self.assertRaisesRegex(ArenaError, "cakes", Game, "takeaway", {"cake": 9})


class Book(unittest.TestCase):
    def test_writing(self):
        book = {Game("takeaway", {"cakes": 9}).openings[0]: 3}
        with open("booked/book.pickle", "wb") as file:
            pickle.dump(book, file)
        self.assertEqual(pickle.loads(pickle.dumps(book)), book)


class Numpy(unittest.TestCase):
    def test_moves_and_fields(self):
        import numpy

        start = Game("connect").openings[0]
        for move in (numpy.array([4, 1]), (numpy.int8(4), numpy.uint64(1))):
            self.assertEqual(start._replace(gravity=numpy.True_).after(move), start.after((4, 1)))
        self.assertRaisesRegex(TypeError, "the float 4.0", start.after, numpy.array([4.0, 1.0]))


if __name__ == "__main__":
    unittest.main()
