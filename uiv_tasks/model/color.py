"""sRGB colours with straight alpha."""

from typing import NamedTuple


class Color(NamedTuple):
    """Channels run from 0 to 255 and alpha from 0 to 1."""

    r: float
    g: float
    b: float
    a: float = 1.0

    @classmethod
    def from_hex(cls, text: str) -> "Color":
        """Read `#rrggbb` or `#rrggbbaa`."""
        r, g, b, *alpha = bytes.fromhex(text.removeprefix("#"))
        return cls(r, g, b, alpha[0] / 255 if alpha else 1.0)

    @property
    def hex(self) -> str:
        channels = [round(self.r), round(self.g), round(self.b), round(self.a * 255)]
        return "#" + bytes(min(255, max(0, c)) for c in channels[: 3 if channels[3] >= 255 else 4]).hex()

    def faded(self, opacity: float) -> "Color":
        return Color(self.r, self.g, self.b, self.a * opacity)

    def over(self, below: "Color") -> "Color":
        """What shows when this colour is painted on `below`."""
        rest = below.a * (1 - self.a)
        alpha = self.a + rest
        if alpha <= 0:
            return TRANSPARENT
        r, g, b = ((self[i] * self.a + below[i] * rest) / alpha for i in range(3))
        return Color(r, g, b, alpha)

    def distance(self, other: "Color") -> float:
        """The largest difference in any channel, alpha included, in whole steps of 255."""
        steps = [abs(round(self[i]) - round(other[i])) for i in range(3)]
        return max(*steps, abs(round(self.a * 255) - round(other.a * 255)))


TRANSPARENT = Color(0, 0, 0, 0)
WHITE = Color(255, 255, 255)
