"""Hands, their circumstances and their scores."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tilesight.api.schemas.rules import HouseRules

Seat = Literal["east", "south", "west", "north"]
TileCode = Annotated[str, Field(description="A tile in the notation, such as `5m`.", examples=["5m"])]
BySeat = Annotated[list[float], Field(description="What each seat gains, east to north.")]


class Meld(BaseModel):
    kind: str = Field(description="`chow`, `pung`, `kong`, `concealed_kong` or `invalid`.")
    tiles: list[TileCode]
    source: str | None = Field(None, alias="from", description="Who gave it: `left`, `opposite` or `right`.")
    concealed: bool = Field(False, description="Marks an `invalid` meld that lies as a concealed kong.")


class Hand(BaseModel):
    """May be edited and sent back to `/v1/score`."""

    text: str = Field("", description="The hand in the notation. Ignored when the object is sent back.")
    concealed: list[TileCode] = Field(description="Without the winning tile, if that is known.")
    melds: list[Meld]
    winning_tile: TileCode | None = None
    bonus: list[TileCode]
    claims_known: bool = Field(True, description="False when the photo did not show which sets were claimed.")


class Situation(BaseModel):
    """What no photo shows. An absent flag is false."""

    seat_wind: Seat | None = Field(None, description="The winner's seat. East is the dealer.")
    round_wind: Seat | None = None
    self_drawn: bool | None = None
    discarder: Seat | None = Field(None, description="Also the player whose kong was robbed.")
    last_wall_tile: bool | None = Field(None, description="Won on the last tile or the last discard.")
    last_of_kind: bool | None = Field(None, description="The other three copies were face up.")
    replacement_tile: bool | None = None
    robbed_kong: bool | None = None
    ready_declared: bool | None = None
    first_turn: bool | None = None
    dealer_repeats: int | None = Field(None, ge=0)
    wilds: list[TileCode] | None = Field(None, description="The kinds that are wild in this hand.")
    consecutive_kongs: bool | None = None
    liable: Seat | None = Field(None, description="Who fed the decisive meld, and pays for everybody.")
    eighth_flower_from: Seat | None = None
    ready_when: Literal["dealt", "first_turn", "later"] | None = None
    declared_total: int | None = Field(None, ge=0, description="What a false win claimed to be worth.")


class ScoreRequest(BaseModel):
    hand: str | Hand = Field(description="Notation such as `[777z] 567m 123345p 2m +2m`, or a hand object.")
    rules: str | HouseRules | None = Field(None, description="With none, the tiles decide.")
    situation: Situation | None = None


class Doubt(BaseModel):
    """A reason to look at the tiles again."""

    code: str
    faces: list[int] = Field(description="Places in `faces`.")
    message: str


class Assumption(BaseModel):
    """Something that nobody said, with the totals that it could lead to."""

    code: str
    message: str
    lowest: int | None
    highest: int | None
    decisive: bool = Field(description="Whether it changes whether the hand wins.")


class EarnedPattern(BaseModel):
    id: str
    name: str
    name_zh: str
    value: int
    count: int


class Wild(BaseModel):
    tile: TileCode
    meant: TileCode = Field(alias="as")


class ScoredSet(BaseModel):
    kind: str = Field(description="`chow`, `pung`, `kong`, `concealed_kong`, `pair`, `knitted` or `single`.")
    tiles: list[TileCode]
    claimed: bool
    wilds: list[Wild]


class Problem(BaseModel):
    """One reason why the hand does not win. Its code decides which other fields it has."""

    code: str
    message: str
    tiles_from_win: int | None = None
    penalty: BySeat | None = None
    disqualified: bool = False
    tiles: list[TileCode] = []
    meld: int | None = Field(None, description="A place in the hand's `melds`.")
    count: int | None = None
    expected: int | None = None
    minimum: int | None = None
    counted: int | None = None


class Wait(BaseModel):
    tile: TileCode
    total: int
    wins: bool


class Result(BaseModel):
    complete: bool
    wins: bool
    certain: bool = Field(description="False while there is a doubt or a decisive assumption.")
    verdict: str = Field(description="One sentence, which names its conditions unless it is certain.")
    total: int | None = Field(description="Null unless the hand is complete, or wins on flowers alone.")
    unit: str
    patterns: list[EarnedPattern]
    sets: list[ScoredSet]
    payments: BySeat | None = Field(description="Null until the seat and the payer are known.")
    problems: list[Problem]
    waits: list[Wait]


class Score(BaseModel):
    """A hand that does not win is a score too, not an error."""

    rules: str
    hand: Hand
    review: list[Doubt] = Field(description="Empty only when the tiles can be trusted without a look.")
    assumptions: list[Assumption]
    result: Result


class Question(BaseModel):
    field: str = Field(description="The field of the situation that answers it.")
    kind: str = Field(description="`flag`, `seat`, `number`, `choice` or `tiles`.")
    text: str
    choices: list[str]


class Questions(BaseModel):
    questions: list[Question]
