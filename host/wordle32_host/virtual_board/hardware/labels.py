"""What the game does with each button and key. A test holds these to the firmware's tables."""

from wordle32_host.board.profiles import Profile

# By the number of buttons: what each does on a tap, a hold and a long hold.
BUTTONS = (
    (),
    (("next", "pick", "back"),),
    (("next", "previous"), ("pick", "back")),
    (("previous", "back"), ("pick", "menu"), ("next", "menu")),
)
KEYS = {"`": "menu", "tab": "menu", ";": "previous", ".": "next", ",": "back", "/": "pick"}


def button_uses(profile: Profile) -> dict[int, tuple[str, ...]]:
    """By GPIO. Beside a touch screen or a keyboard, a button only opens the menu."""
    pins = profile["buttons"]
    if profile["touch"] or profile["keyboard"]:
        return dict.fromkeys(pins, ("menu",))
    return dict(zip(pins, BUTTONS[len(pins)], strict=True))
