"""Wordle's rules written plainly, sharing nothing with the firmware. Runs on both Pythons."""


def feedback(guess, answer):
    marks = ["-"] * 5
    unmatched = []
    for i in range(5):
        if guess[i] == answer[i]:
            marks[i] = "+"
        else:
            unmatched.append(answer[i])
    for i in range(5):
        if marks[i] == "-" and guess[i] in unmatched:
            marks[i] = "="
            unmatched.remove(guess[i])
    return "".join(marks)


def fitting(words, rows):
    return [word for word in words if all(feedback(guess, word) == marks for guess, marks in rows)]


def is_legal_in_hard_mode(word, rows):
    for guess, marks in rows:
        spare = list(word)
        for i in range(5):
            if marks[i] == "+" and word[i] != guess[i]:
                return False
            if marks[i] != "-":
                if guess[i] not in spare:
                    return False
                spare.remove(guess[i])
    return True


def split(guess, words):
    groups = {}
    for word in words:
        groups.setdefault(feedback(guess, word), []).append(word)
    return groups
