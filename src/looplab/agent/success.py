"""A success check asks the world what happened. It does not ask the model."""

from decimal import Decimal

from looplab.worlds.shop import Shop


def refund_landed(shop: Shop, order_id: str, amount: Decimal) -> bool:
    """Whether the ledger's refunds on this order come to exactly this amount."""
    return sum(refund.amount for refund in shop.ledger() if refund.order_id == order_id) == amount
