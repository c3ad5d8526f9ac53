"""Rule sets, house rules and the kinds of tile."""

from pydantic import BaseModel, Field

OptionValue = bool | float | str


class HouseRules(BaseModel):
    """Changes to a rule set. `GET /v1/rules` lists what each one lets a table change."""

    extends: str = Field(examples=["hong-kong"])
    format: int = 1
    name: str | None = None
    minimum: int | None = Field(None, ge=0)
    limit: int | None = Field(
        None, ge=1, description="Null for no limit; leave it out to keep the usual one."
    )
    options: dict[str, OptionValue] = {}
    stakes: dict[str, float] = {}
    patterns: dict[str, bool | int] = Field({}, description="By id: a new value, or false to turn it off.")


class Pattern(BaseModel):
    id: str
    name: str
    name_zh: str
    value: int
    description: str
    excludes: list[str]
    enabled: bool


class Choice(BaseModel):
    value: str
    label: str


class Option(BaseModel):
    name: str
    kind: str = Field(description="`flag`, `number` or `choice`.")
    value: OptionValue
    default: OptionValue
    description: str
    choices: list[Choice] = []
    lowest: float | None = None
    highest: float | None = None


class RuleSet(BaseModel):
    name: str
    title: str
    extends: str | None
    game: str = Field(description="`mahjong` or `xiangqi`.")
    hand_size: int
    players: int
    unit: str
    minimum: int
    limit: int | None
    tiles: dict[str, int] = Field(description="How many there are of each kind.")
    patterns: list[Pattern]
    options: list[Option]
    stakes: list[Option]


class RuleSets(BaseModel):
    rules: list[RuleSet]


class TileKind(BaseModel):
    tile: str
    name: str


class TileKinds(BaseModel):
    tiles: list[TileKind]
