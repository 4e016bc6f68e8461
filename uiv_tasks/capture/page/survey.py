"""What js/survey.js tells of a page that has loaded."""

import msgspec

from uiv_tasks.capture.page.tab import Tab


class Field(msgspec.Struct, frozen=True):
    name: str = ""
    autocomplete: str = ""
    id: str = ""
    label: str = ""
    type: str = "text"
    required: bool = False
    filled: bool = False


class Form(msgspec.Struct, rename="camel"):
    """A form that asks for a password, or for who one is. It need not be a login."""

    fields: list[Field]
    submit: str | None
    action: str
    signs_in: bool
    captcha: bool
    overlay: bool
    behind: str
    """The text of the rest of the document, shown or not."""

    @property
    def passwords(self) -> list[Field]:
        return [field for field in self.fields if field.type == "password"]

    @property
    def words(self) -> list[str]:
        return [*(field.label for field in self.fields), self.submit or ""]


class PageSurvey(msgspec.Struct, rename="camel"):
    text: str
    language: str
    direction: str
    height: int
    form: Form | None
    sign_in: str | None
    fits_phones: bool
    full_width: bool


async def survey(tab: Tab) -> PageSurvey:
    return msgspec.convert(await tab.call("survey", selector=tab.job.item.recipe.selector), PageSurvey)
