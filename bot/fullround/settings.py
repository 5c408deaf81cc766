"""The operator's settings, from the environment or a `.env` file. `.env.example` explains them."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, HttpUrl, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from fullround.core.text_files import detected
from fullround_rules.errors import Refusal


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_file=".env", env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = None
    database_url: Annotated[str | None, Field(repr=False)] = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shard_ids: Annotated[tuple[int, ...], NoDecode] = ()
    narrator_url: Annotated[HttpUrl | None, Field(repr=False)] = None
    narrator_model: str | None = None
    narrator_key: SecretStr | None = None
    narrator_seconds: Annotated[float, Field(gt=0, le=600)] = 20
    narrator_daily_calls: Annotated[int, Field(ge=0)] = 200

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_capitals(cls, given: object) -> object:
        return given.strip().upper() if isinstance(given, str) else given

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, given: object) -> object:
        return given.replace(",", " ").split() if isinstance(given, str) else given

    @field_validator("shard_ids")
    @classmethod
    def _within_count(cls, ids: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        if any(shard not in range(info.data.get("shard_count") or 0) for shard in ids):
            raise PydanticCustomError(
                "shard", "Set SHARD_COUNT, and list numbers from 0 to below it"
            )
        return tuple(sorted(set(ids)))

    @property
    def database(self) -> str:
        # Imported late, since SQLAlchemy is slow to load and `fullround read` has no use for it.
        from fullround.storage.address import data_folder

        return self.database_url or str(data_folder() / "fullround.db")


def read_settings() -> Settings:
    file = Path(".env")
    try:
        content = file.read_bytes() if file.is_file() else b""
        return Settings(_env_file_encoding=detected(content).original_encoding)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(f"{str(fault['loc'][0]).upper()}: {fault['msg']}.") from None
    except UnicodeError:
        raise Refusal("I can't read .env as text. Save it as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"I can't read .env: {error.strerror}.") from None
