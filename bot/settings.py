"""What the host chooses, from the environment or from `.env`."""

import re
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.games.core.refusal import Refusal

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


class BadSettings(Refusal):
    """Settings that cannot be used. The reason has one line for each, and never holds a secret."""


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('warpost', appauthor=False) / 'warpost.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    shard_count: int | None = None
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    log_level: str = "INFO"
    commands_per_minute: int = 300

    @field_validator("discord_token", mode="before")
    @classmethod
    def _trim_token(cls, token: object) -> object:
        return (token.strip().removeprefix("Bot ") or None) if isinstance(token, str) else token

    @field_validator("database_url")
    @classmethod
    def _choose_driver(cls, text: str) -> str:
        try:
            url = make_url(text.strip())
        except (ArgumentError, ValueError):
            raise ValueError("is not a database URL. Write one like sqlite:///warpost.db.") from None
        backend = url.get_backend_name()
        if backend not in _DRIVERS:
            raise ValueError(f"names a {backend} database. Use sqlite or postgresql.")
        if backend == "sqlite" and url.database in (None, "", ":memory:"):
            raise ValueError("needs a file, as in sqlite:///warpost.db.")
        return url.set(drivername=_DRIVERS[backend]).render_as_string(hide_password=False)

    @field_validator("shard_count", mode="before")
    @classmethod
    def _count_shards(cls, count: object) -> object:
        if count is not None and not re.fullmatch(r"[1-9][0-9]{0,5}", str(count).strip()):
            raise ValueError(f'is "{count}". It must be a whole number, 1 or more.')
        return count

    @field_validator("commands_per_minute", mode="before")
    @classmethod
    def _count_commands(cls, count: object) -> object:
        if not re.fullmatch(r"[0-9]{1,9}", str(count).strip()):
            raise ValueError(f'is "{count}". It must be a whole number, or 0 for no limit.')
        return count

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _list_shards(cls, ids: object) -> object:
        if not isinstance(ids, str):
            return ids
        words = re.split(r"[,\s]+", ids.strip("[], "))
        if not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
            raise ValueError(f'is "{ids}". List whole numbers, as in 0,1,2.')
        return sorted({int(word) for word in words})

    @field_validator("log_level")
    @classmethod
    def _name_level(cls, level: str) -> str:
        if level.strip().upper() not in _LOG_LEVELS:
            raise ValueError(f'is "{level}". Choose from {", ".join(_LOG_LEVELS)}.')
        return level.strip().upper()

    @model_validator(mode="after")
    def _fit_shards(self) -> Self:
        if self.shard_ids and self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
        if self.shard_ids and self.shard_count and max(self.shard_ids) >= self.shard_count:
            raise ValueError(f"SHARD_IDS must lie between 0 and {self.shard_count - 1}.")
        return self


def load_settings() -> Settings:
    """The host's settings, or `BadSettings` naming each one that is wrong."""
    try:
        return Settings()
    except UnicodeDecodeError:
        raise BadSettings(".env is not UTF-8 text. Save it as UTF-8.") from None
    except ValidationError as error:
        lines = [
            " ".join([*(str(part).upper() for part in fault["loc"]), fault["msg"]])
            for fault in error.errors()
        ]
        raise BadSettings("\n".join(lines).replace("Value error, ", "")) from None
