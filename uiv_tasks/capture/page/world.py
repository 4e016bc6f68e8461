"""A JavaScript world of our own in the page, which its scripts can neither see nor patch."""

from dataclasses import dataclass
from typing import Any

from playwright.async_api import CDPSession, Error, Page

from uiv_tasks.capture.page.tab import invocation


@dataclass
class World:
    session: CDPSession
    context: int

    @classmethod
    async def open(cls, page: Page) -> "World":
        session = await page.context.new_cdp_session(page)
        frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        world = await session.send("Page.createIsolatedWorld", {"frameId": frame, "worldName": "uiv"})
        return cls(session, world["executionContextId"])

    async def evaluate(self, expression: str) -> dict[str, Any]:
        """The result as DevTools describes it: a `value`, or the `objectId` of something that stays in the page."""
        reply = await self.session.send("Runtime.evaluate", {"expression": expression, "contextId": self.context})
        if "exceptionDetails" in reply:
            raise Error(reply["result"].get("description", "a script failed in the page"))
        return dict(reply["result"])

    async def run(self, name: str, **arguments: object) -> Any:
        """Call the function in `js/<name>.js`."""
        return (await self.evaluate(invocation(name, arguments))).get("value")
