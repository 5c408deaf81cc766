import pytest

from fullround.presentation.chart_names import drawable


@pytest.mark.parametrize(
    "name", ["Zoë Волк", "ゴブリン 竜 김철수", "🐉 Red", "ليلى שרה", "अर्जुन สมชาย"]
)
def test_the_fonts_have_the_letters_of_living_scripts(name):
    pytest.importorskip("manimgx_fonts")
    assert drawable(name) == name


def test_only_letters_that_no_font_has_are_replaced():
    assert drawable("Zoë ᚠ") == "Zoë f"


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.real_charts
async def test_a_fights_pictures_have_no_boxes(plain):
    said = await plain(
        """
        /encounter add name:竜🐉 ac:10 hp:9 at:1
        @ana /encounter join name:김철수 ac:10 hp:9 at:9 attacks:axe +9 (1d4)
        /encounter start
        @ana /attack target:竜 dice:15
        /next
        /next
        /encounter end
        """
    )
    pictures = [file for card in said.reply.public for file in card.files if file.alt]
    assert ["김철수" in file.alt for file in pictures] == [True, True]
