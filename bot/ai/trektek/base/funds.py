"""A nation's money as its plan leaves it."""

from dataclasses import dataclass

from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.realm.economy import income_cap
from bot.games.trektek.rules.trade.deals import payments_due


@dataclass(frozen=True)
class Funds:
    cash: int
    income: int
    upkeep: int
    """With the payments that it owes under deals (TREK-123)."""
    headroom: int
    """How far the income is below its cap (TREK-82); negative for what the cap takes."""
    cap_per_level: int

    @staticmethod
    def of(plan: Plan) -> "Funds":
        forecast = plan.forecast(marching=False)
        gross = sum(line.amount for line in forecast.income if line.amount > 0)
        owed = sum(due for _, clause, due in payments_due(plan.world.state) if clause.giver == plan.me.id)
        return Funds(
            cash=forecast.after_orders,
            income=sum(line.amount for line in forecast.income),
            upkeep=owed - sum(line.amount for line in forecast.upkeep),
            headroom=income_cap(plan.world, plan.me) - gross,
            cap_per_level=plan.world.book.number("income.cap_per_level"),
        )

    @property
    def balance(self) -> int:
        return self.income - self.upkeep

    def after(self, cash: int, upkeep: int, earnings: float, levels: int) -> "Funds":
        """An estimate, once a purchase has left `cash` and added the rest. A forecast takes far longer."""
        room = self.headroom + levels * self.cap_per_level
        income = self.income + round(min(earnings, room)) - min(0, self.headroom)
        return Funds(cash, income, self.upkeep + upkeep, room - round(earnings), self.cap_per_level)

    def gain(self, earnings: float, levels: int = 0) -> float:
        """What more earnings and levels would add to the income. What the cap takes may be had later."""
        now = min(earnings, self.headroom + levels * self.cap_per_level) - min(0, self.headroom)
        return 0.8 * now + 0.2 * earnings
