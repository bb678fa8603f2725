"""How a chart tells groups apart: by shape as well as colour, for print in black and white."""

from typing import NamedTuple


class GroupLook(NamedTuple):
    colour: str
    colour_name: str
    shape: str

    @property
    def words(self) -> str:
        return f"{self.colour_name} {self.shape}s"


GROUP_LOOKS = (
    GroupLook("#2F6DB5", "blue", "circle"),
    GroupLook("#E07B00", "orange", "square"),
    GroupLook("#00896C", "green", "triangle"),
    GroupLook("#8E44AD", "purple", "diamond"),
    GroupLook("#C8402B", "red", "circle"),
    GroupLook("#222222", "black", "square"),
    GroupLook("#E377C2", "pink", "triangle"),
    GroupLook("#8C564B", "brown", "diamond"),
    GroupLook("#8A93A3", "grey", "circle"),
    GroupLook("#56B4E9", "light blue", "square"),
    GroupLook("#1F3864", "navy", "triangle"),
    GroupLook("#9A9B1C", "olive", "diamond"),
)
