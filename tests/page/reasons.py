"""Checks a hint's words against the board as it is drawn. It knows only the labels of the squares."""

import itertools
import re


class Board:
    def __init__(self, labels, stars):
        self.stars = stars
        self.notes = {tuple(map(int, re.match(r"row (\d+), column (\d+)", label).groups())): label.split(", ") for label in labels}
        self.queens = self.having("queen") + self.having("star")

    def having(self, note):
        return [square for square, notes in self.notes.items() if note in notes]

    def groups(self, text):
        """The squares of each group that is named, as in "rows 1, 2 and 5"."""
        lists = re.findall(r"\b(row|column|region)s? (\w\w?(?:(?:, | and )[A-Z0-9]\d?\b)*)", text[0].lower() + text[1:])
        return [self.having(f"{kind} {name}") for kind, names in lists for name in re.split(", | and ", names)]

    def fits(self, queens, square):
        is_touching = any(max(abs(square[0] - row), abs(square[1] - col)) < 2 for row, col in queens)
        is_full = any(sum(name in self.notes[queen] for queen in queens) >= self.stars for name in self.notes[square][:3])
        return not is_touching and not is_full

    def left(self, groups, supposed=()):
        free = [square for group in groups for square in group if "open" in self.notes[square]]
        return [square for square in free if self.fits([*self.queens, *supposed], square)]

    def need(self, groups, supposed=()):
        return sum(self.stars - sum(queen in group for queen in [*self.queens, *supposed]) for group in groups)

    def ways(self, group, supposed=()):
        ways = itertools.combinations(self.left([group], supposed), self.need([group], supposed))
        return [way for way in ways if all(self.fits([*self.queens, *supposed, *way[:at]], way[at]) for at in range(len(way)))]

    def is_forced(self, square, supposed):
        groups = [self.having(name) for name in self.notes[square][:3]]
        return square in self.left(groups, supposed) and any(all(square in way for way in self.ways(group, supposed)) for group in groups)


def check(message, button, labels, corners, stars):
    """Fails unless each square, group and count of the message is so. Returns its kind of reason."""
    board = Board(labels, stars)
    reason = re.sub(r"^(Why .*?|Take back .*?): ", "", message).split(". So ")[0]
    ringed = board.having("ringed")
    is_objection = button == "Take back"
    places = " gets a " in message or " get a " in message
    assert is_objection or places != ("cross off" in message)
    assert button in ("Take back", "Go on", "Place" if places else "Cross off")
    assert is_objection or set(ringed) <= set(board.having("open"))
    if count := re.search(r"any of the (\d+) ringed", reason):
        assert int(count[1]) == len(ringed)
    if subject := re.search(r"(?:[Tt]ake back the \w+ on|[Aa] (?:queen|star) on|uses|has only) ((?:R\d+C\d+(?:, | or | and )?)+)", message):
        assert sorted((int(row), int(col)) for row, col in re.findall(r"R(\d+)C(\d+)", subject[1])) == ringed

    if re.search("share|touch|and takes", reason):
        within = [queen for queen in board.having("in the hint") if queen in board.queens]
        assert ringed[0] in within and not board.fits([queen for queen in within if queen != ringed[0]], ringed[0])
        return "clash"

    inner, _, outer = reason.partition(" all lie in ")
    inner, outer = board.groups(inner), board.groups(outer or " ")
    assert inner and sorted(itertools.chain(*inner)) == board.having("in the hint")
    assert sorted(itertools.chain(*outer)) == board.having("dotted")
    assert all(board.need([group]) > 0 for group in inner + outer)
    if count := re.search(r"needs? (\d+)", reason):
        assert int(count[1]) == board.need(inner)

    if outer or corners:
        blocks = [list(itertools.product([row + 1, row + 2], [col + 1, col + 2])) for row, col in corners]
        assert set(board.left(inner)) <= set(itertools.chain(*outer, *blocks))
        assert not blocks or f"fit in {len(blocks)} block" in reason
        room = board.need(outer) + len(blocks)
        if is_objection:
            assert room < board.need(inner) and reason.endswith(f"only {room}.")
        elif outer:
            assert room == board.need(inner) and sorted(set(board.left(outer)) - set(board.left(inner))) == ringed
        else:
            assert room == board.need(inner)
            for square in ringed:
                others = set(board.left(inner)) - {square} if places else set(board.left(inner, [square]))
                assert not has_room(board, inner, others, [] if places else [square])
        return "confinement" if outer else "blocks"

    [group] = inner
    if places:
        assert all(set(ringed) <= set(way) for way in board.ways(group))
        assert "one square left" not in reason or board.left(inner) == ringed
        return "room"

    chain = [square for link in range(1, len(labels)) for square in board.having(f"link {link}")]
    assert bool(chain) == ("numbered 1" in reason) and (len(chain) < 2 or f"1 to {len(chain)} in turn" in reason)
    for start in [[]] if is_objection else [[square] for square in ringed]:
        assert all(board.is_forced(link, start + chain[:at]) for at, link in enumerate(chain))
        assert not board.ways(group, start + chain)
    return "trial" if chain else "wipe"


def has_room(board, groups, squares, supposed):
    """Whether the groups can have all their stars on these squares, besides the `supposed` ones."""
    ways = itertools.combinations(squares, board.need(groups, supposed))
    return any(all(board.fits([*board.queens, *supposed, *way[:at]], way[at]) for at in range(len(way))) for way in ways)
