"""Pontos de Controle Narrativo: the one event by which they move."""

from genesys_journal.core import MESA, Handle
from genesys_journal.games.common import Transfer
from ..model import GenesysState

STARTING_PCN = 3


class PcnTransferred(Transfer):
    topic = "genesys.pcn_transferred.v1"


pay = PcnTransferred.pay


def account_of(state: GenesysState, owner: Handle) -> Handle:
    """For the Mesa's own characters it is the Mesa's, so what they pay or earn moves nothing."""
    return state.controller(owner) or MESA


def starting_balance(state: GenesysState) -> int:
    return int(state.contract.get("starting-pcn", STARTING_PCN))
