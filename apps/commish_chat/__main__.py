"""The process that posts for a league, so that no command has to wait for the service."""

import sys

from commish import League
from commish_chat.connection import connection_of
from commish_chat.outbox import post_news

with League.open(sys.argv[1]) as league:
    if league.folder and (connection := connection_of(league.folder)):
        post_news(league, league.folder, connection)
