"""What an operator may set, each as an environment variable that starts with `TILESIGHT_`."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from tilesight.base.errors import TilesightError

_PREFIX = "TILESIGHT_"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, frozen=True)

    api_key: SecretStr | None = None
    cors_origins: Annotated[tuple[str, ...], NoDecode] = ()
    workers: int = Field(2, ge=1, le=64)
    queue: int = Field(16, ge=0, le=1024)
    upload_timeout: float = Field(120, gt=0, le=3600)
    header_timeout: float = Field(10, gt=0, le=3600)
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("api_key", mode="before")
    @classmethod
    def _fits_a_header(cls, key: object) -> object:
        if isinstance(key, str) and not re.fullmatch(r"[!-~]{1,200}", key := key.strip()):
            raise ValueError("use 1 to 200 ASCII characters with no spaces")
        return key

    @field_validator("cors_origins", mode="before")
    @classmethod
    def _split_origins(cls, origins: object) -> object:
        if not isinstance(origins, str):
            return origins
        listed = [origin.rstrip("/").lower() for origin in origins.replace(",", " ").split()]
        if not all(re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/]+", origin) for origin in listed):
            raise ValueError("list origins such as https://example.org, with commas between them")
        return listed

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> object:
        return level.strip().lower() if isinstance(level, str) else level


def read_settings(**overrides: Any) -> Settings:
    """The environment's settings. A wrong one is refused by name, without showing its value."""
    try:
        return Settings(**overrides)
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        raise TilesightError("bad_setting", f"{_PREFIX}{str(first['loc'][0]).upper()}: {reason}.") from None
