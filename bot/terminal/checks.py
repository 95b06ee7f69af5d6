"""What `run` and `doctor` both make sure of before the bot would connect."""

import base64
import re

from alembic.util import CommandError
from pydantic import SecretStr
from sqlalchemy.exc import DBAPIError

from bot.settings import BadSettings
from data.migrations.runner import BrokenMigration
from data.store.database import Database

WHERE_TOKENS_ARE = "Get one at https://discord.com/developers/applications, under Bot, Reset Token."


def application_id(token: SecretStr) -> int:
    """A bot's token starts with its ID in base64."""
    parts = re.fullmatch(r"([\w-]+)\.[\w-]+\.[\w-]+", token.get_secret_value(), re.ASCII)
    try:
        return int(base64.urlsafe_b64decode((parts[1] if parts else "") + "=="))
    except ValueError:
        raise BadSettings(
            f"DISCORD_TOKEN is not a bot token, which has three parts joined by dots. {WHERE_TOKENS_ARE}"
        ) from None


async def prepare_database(url: str) -> str:
    """Create or migrate the database, and say where it is, without any password."""
    try:
        database = Database(url)
    except ModuleNotFoundError as error:
        raise BadSettings(f"DATABASE_URL needs a driver: pip install {error.name}") from None
    place = str(database.file or database.url.set(query={}))
    try:
        await database.migrate()
    except CommandError as error:
        raise BadSettings(f"The database {place} is from another version of Warpost: {error}") from None
    except (DBAPIError, OSError, BrokenMigration) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise BadSettings(f"The database {place} cannot be used: {cause}. Check DATABASE_URL.") from None
    finally:
        await database.close()
    return place
