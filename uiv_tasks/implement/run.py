"""One run of `implement`, from the request to the result."""

from collections.abc import Sequence
from pathlib import Path

from uiv_tasks import capture
from uiv_tasks.decisions.plan import require_approved
from uiv_tasks.implement import conclusion
from uiv_tasks.implement.agent import Agent, choose_agent
from uiv_tasks.implement.camera import Camera
from uiv_tasks.implement.control import Control
from uiv_tasks.implement.gate import Gate
from uiv_tasks.implement.git import Repository, find_repository
from uiv_tasks.implement.keep import Keep
from uiv_tasks.implement.policy import Policy
from uiv_tasks.implement.references import Exporter, find_designs
from uiv_tasks.implement.request import ImplementRequest, ImplementResult
from uiv_tasks.implement.rounds import Rounds
from uiv_tasks.implement.scope import Scope, load_scope
from uiv_tasks.implement.server import DevServer
from uiv_tasks.implement.views import View, ViewPlanner
from uiv_tasks.implement.worktree import clear_leftovers, make_worktree, run_folder
from uiv_tasks.model.errors import Blocked
from uiv_tasks.recipe.env import read_env
from uiv_tasks.recipe.item import Item
from uiv_tasks.recipe.schema import Recipe
from uiv_tasks.report.wording import count
from uiv_tasks.system.secrets import scrubber_for


def implement(request: ImplementRequest, control: Control) -> ImplementResult:
    """Raises `UsageError`, `Blocked` or `Cancelled`, and has then changed none of the project's own files.

    The browser stays open for the caller's next run. A process makes one run at a time.
    """
    repository = find_repository(request.project_dir.resolve())
    if cleared := clear_leftovers(repository):
        control.say(f"Cleared what {count(cleared, 'killed run')} left behind")
    scope = load_scope(repository.project)
    if request.plan:
        require_approved(repository.project, request.plan)
    with run_folder(repository, control) as home:
        try:
            return _ImplementRun(request, control, repository, scope, home).complete()
        except Exception:
            control.check()  # What a cancellation ended has not failed.
            raise


class _ImplementRun:
    def __init__(
        self, request: ImplementRequest, control: Control, repository: Repository, scope: Scope, home: Path
    ) -> None:
        self.request, self.control, self.repository, self.scope, self.home = request, control, repository, scope, home
        self.project = repository.project
        self.env = read_env(self.project)
        self.keep = Keep(self.project, control.name)
        self.warnings: list[str] = []

    def complete(self) -> ImplementResult:
        views = self._views()
        served = Recipe(url=self.scope.serve.url)
        scrub = scrubber_for(Item("serve", self.project, served, served, self.env))
        server = DevServer(self.scope.serve, self.control, scrub)
        try:
            rounds = self._set_up(views, server)
            try:
                rounds.run()
            except Blocked as blocked:
                self.control.check()
                raise conclusion.save_unapplied(rounds, self.keep, blocked.blocker) from None
        finally:
            with self.control.shielded():
                server.stop()
        with self.control.shielded():
            self.control.check()
            return conclusion.conclude(rounds, self.keep, self.warnings)

    def _views(self) -> list[View]:
        designs = find_designs(self.project, self.request.design_refs)
        exporter = Exporter(self.keep, self.env, self.home / "designs")
        planner = ViewPlanner(self.project, self.scope, exporter, self.request.target_route)
        views = planner.plan(designs)
        self.warnings += [*exporter.warnings, *planner.warnings]
        return views

    def _set_up(self, views: Sequence[View], server: DevServer) -> Rounds:
        choice = choose_agent(self.scope, views, self.env)
        self.warnings += [choice.remark] if choice.remark else []
        capture.warm_up(self.env)
        self.control.say("Making the worktree")
        worktree = make_worktree(self.repository, self.home, self.control)
        self.warnings += [
            f"{path} is not in the worktree: it is unreadable, or large and ignored by git."
            for path in worktree.mirror.left_out
            if path.startswith(self.repository.prefix)
        ]
        policy = Policy(self.scope, self._protected(views))
        gate = Gate(worktree, policy)
        self.control.say("Starting the dev server")
        server.start(worktree.project, self.home)
        camera = Camera(worktree.project, self.home, views, server, self.keep, self.env, policy.editable)
        agent = Agent(choice, camera, self.scope, self.request.task, f"{self.control.name}/agent")
        return Rounds(self.request, self.control, agent, camera, gate)

    def _protected(self, views: Sequence[View]) -> list[str]:
        designs = [view.reference.design for view in views if view.reference]
        files = [name for d in designs if not isinstance(d, str) for name in (d.image, d.nodes)]
        paths = [(self.project / name).resolve() for name in (*files, self.request.plan) if name]
        return [path.relative_to(self.project).as_posix() for path in paths if path.is_relative_to(self.project)]
