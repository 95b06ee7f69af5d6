"""A world of which one nation's view is made after another, as when the computer plays them all."""

from bot.games.trektek.model.view import (
    Visible,
    WorldView,
    armies_as_seen,
    nations_as_seen,
    settlements_as_seen,
    under_fog,
    view_of,
    view_showing,
    visible_to,
)
from bot.games.trektek.model.world import World


class ManyViewsWorld(World):
    """Without fog, a stranger looks the same to everyone. So each view is made from the one before it.

    Only an `OrderTaker` may change it: no order that takes effect at once founds, moves or recruits anything.
    """

    def __init__(self, world: World) -> None:
        """It shares the state of `world`, and takes its profiles. Call `world.changed()` afterwards."""
        super().__init__(world.state, world.book)
        self._take_profiles(world)
        self._last: tuple[WorldView, Visible] | None = None
        self._changed_since: set[str] = set()

    def changed(self, *nations: str) -> None:
        super().changed(*nations)
        self._changed_since.update(nations)
        if not nations:
            self._last = None

    def view_for(self, viewer: str) -> WorldView:
        """The same as `view_of` gives."""
        if under_fog(self):
            return view_of(self, viewer)
        if self._last is None:
            visible = visible_to(self, viewer, None)
            view = view_showing(self, viewer, visible, None)
            view.share_profiles(self)
        else:
            last, visible = self._last
            # A nation sees more of its allies' settlements than of a stranger's.
            insiders = {last.me.id, *last.me.allies, viewer, *self.state.nations[viewer].allies}
            different = self._changed_since | (set() if last.viewer == viewer else insiders)
            visible = self._revised(visible, viewer, different)
            view = view_showing(self, viewer, visible, None)
            view.adopt(last)
            view.changed(viewer, *different)
        view.territory()  # Drawn once, for its plans and for the views that follow.
        self._last, self._changed_since = (view, visible), set()
        return view

    def _revised(self, visible: Visible, viewer: str, nations: set[str]) -> Visible:
        """With these nations, and all that is theirs, as the viewer sees them now."""
        me = self.state.nations[viewer]
        armies = visible.armies | armies_as_seen(
            me, [army for id_ in nations for army in self.armies_of(id_)]
        )
        if visible.armies.keys() != self.state.armies.keys():
            armies = {army.id: armies[army.id] for army in self.armies()}
        homes = [home for id_ in nations for home in self.settlements_of(id_)]
        return Visible(
            visible.nations | nations_as_seen(me, [self.state.nations[id_] for id_ in nations], None),
            visible.settlements | settlements_as_seen(me, homes),
            armies,
            visible.fielded,
        )
