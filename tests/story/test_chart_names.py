import pytest

from fullround.presentation.chart_names import drawable


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë Волк", "Zoë Волк"), ("ゴブリン 2", "goburin 2"), ("🐉 Red", ":dragon: Red")],
)
def test_only_letters_that_the_font_lacks_are_replaced(name, drawn):
    assert drawable(name) == drawn


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.real_charts
async def test_a_fights_chart_has_no_boxes(plain):
    said = await plain(
        """
        /encounter add name:竜🐉 ac:10 hp:9 at:1
        @ana /encounter join name:김철수 ac:10 hp:9 at:9 attacks:axe +9 (1d4)
        /encounter start
        @ana /attack target:竜 dice:15
        /next
        /next
        /recap chronicle:true
        """
    )
    assert any("김철수" in file.alt for card in said.reply.public for file in card.files)
