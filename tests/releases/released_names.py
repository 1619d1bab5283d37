"""A program written against release 45f1552. It runs on both Pythons, and must never be edited.

Arguments: a pack and a folder for the saved state. What it printed then is in names.txt.
"""

import sys

from wordle32 import rules
from wordle32.alphabet import Alphabet
from wordle32.errors import InputError, PackError
from wordle32.game import Game
from wordle32.pack import Pack, open_pack
from wordle32.rules import fits, format_feedback, score
from wordle32.session import Session
from wordle32.solver import STRATEGIES, Advice, Solver

pack_path, state_dir = sys.argv[1:]


def refusal(action, kind):
    try:
        action()
    except kind as error:
        return str(error)
    return "accepted"


alphabet = Alphabet("abcdefghijklmnopqrstuvwxyz", "é\te\n")
error, elder = alphabet.encode("ERROR"), alphabet.encode("élder")
print(error, alphabet.decode(elder), alphabet.letters, Alphabet("ab").encode("babab"))
print(refusal(lambda: alphabet.encode("err0r"), InputError))
print(score(error, elder), format_feedback(score(guess=error, answer=elder)))
print(fits(elder, [(error, score(error, elder))]), fits(word=error, rows=[(error, 0)]))
print(rules.WORD_LENGTH, rules.WORD_MASK, rules.MAX_TURNS, rules.SOLVED)
print(rules.GREY, rules.YELLOW, rules.GREEN)

print(refusal(lambda: open_pack("no-such.w32"), PackError))
with open(pack_path, "rb") as file:  # noqa: PTH123
    print(Pack(file).size)
pack = open_pack(pack_path)
encode, decode = pack.alphabet.encode, pack.alphabet.decode
print(pack.language, pack.size, pack.answer_count, pack.block_count, list(pack.checksum))
print([(tier.weight, tier.start, tier.end, tier.answers, tier.blocked) for tier in pack.tiers])
print([decode(word) for word in pack.words(pack.tiers[0])][:3], decode(pack.word_at(9)))
print(pack.find(encode("light")), pack.find(encode("qqqqq")), pack.answer_index(12345))
print(decode(pack.book_move([], False)), pack.read_block(0))

solver = Solver(pack)
rows = [(encode("crane"), score(encode("crane"), encode("light")))]
advice = solver.advise(rows)
left, likely, suggest, possible = advice
print(isinstance(advice, Advice), advice == Advice(left, likely, suggest, possible))
print(advice.left, advice.likely, [decode(word) for word in advice.suggest], advice.possible)
print(solver.advise(rows, hard=True, refused=suggest[:1], strategy="best").suggest)
print(solver.advice(rows, (), [encode("light")]).possible, solver.pack is pack)
candidates = solver.select(rows)
print(candidates.left(), candidates.likely(), [decode(word) for word in candidates.words()][:3])
solver.seed = 5
for name in list(STRATEGIES)[:10]:
    print(name, [decode(word) for word in solver.suggest(rows, False, (), name)])
solver.use(pack)
print(solver.suggest(()))

game = Game("wordle", [encode("light")], number=7)
played = game.boards[0]
for word in ("crane", "light"):
    game.guess(encode(word))
    print(game.state, game.guesses, played, game.open_boards(), game.is_lost())
print(game.kind, game.answers, game.number, game.turn_limit, game.hinted, game.given_up)
game = Game("dordle", [encode("light"), encode("crane")])
for _ in range(game.turn_limit):
    game.guess(encode("crane"))
print(game.state, [len(rows) for rows in game.boards], game.solving)
pack.close()

for line in ("/play 3", "crane", "/hint", "/solve", "crane -----", "cran", "/hard on", "/resume"):
    session = Session([("small", pack_path)], random=lambda: 11, state_dir=state_dir)
    reply = session.handle(line)
    print([(key, reply[key]) for key in ("ok", "turn", "left", "hint", "error") if key in reply])
    session.save()
    session.close()
session = Session([("small", pack_path)], lambda: 11)
print(list(session.handle("/list 4")["words"]), list(session.handle("/stats")["text"]))
print(session.pack.size, session.game.answers, session.round, session.hard, session.problem)
session.close()
