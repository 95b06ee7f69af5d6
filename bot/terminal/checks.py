"""What `run` and `doctor` both make sure of before the bot would connect."""

import base64
import re
from datetime import UTC, datetime

from alembic.util import CommandError
from pydantic import SecretStr
from sqlalchemy.exc import DBAPIError

from bot.hosting.backups import Backups
from bot.settings import BadSettings, Settings
from data.backups.files import BadBackup
from data.backups.vault import place_of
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


async def prepare_database(settings: Settings) -> str:
    """Create the database, or back it up and migrate it. Says where it is, without any password."""
    database = Database(settings.database_url)
    place = place_of(database)
    try:
        await Backups(settings, database).before_migration(datetime.now(UTC))
        await database.migrate()
    except BadBackup as fault:
        raise BadSettings(str(fault)) from None
    except CommandError as error:
        raise BadSettings(f"The database {place} is from another version of Warpost: {error}") from None
    except (DBAPIError, OSError, BrokenMigration) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise BadSettings(f"The database {place} cannot be used: {cause}. Check DATABASE_URL.") from None
    finally:
        await database.close()
    return place
