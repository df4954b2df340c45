import pytest
from parser_support import FIXTURES, read, rolls, said, warnings

from sel_audit.events import InputError
from sel_audit.parsers.addons.lua import read_lua

ROLL = '{ ["time"] = 1778357400, ["type"] = "SYSTEM", ["arg1"] = "Aude obtient un 5 (1-20)." },'


def elephant(*tabs):
    logs = "".join(f'{{ ["logs"] = {{\n{tab}\n}} }},' for tab in tabs)
    return f'ElephantDB = {{ ["char"] = {{ ["Aude"] = {{ ["logs"] = {{ {logs} }} }} }} }}\n'


def entry(event, text):
    return f'{{ time = 1778357400, type = "{event}", arg1 = "{text}", arg2 = "Aude-Elune" }},'


def test_lua_values():
    text = r'A = { "x\"y\195\169\\", -1.5e3, [7] = true, ["k"] = nil, {}, -1.#IND } -- }'
    variables, stopped = read_lua(text, "test.lua")
    table = variables.table("A")
    assert (table.text("1"), table.number("2"), table.items["7"]) == ('x"yé\\', -1500, True)
    assert (list(table.tables()), stopped) == (["3"], None)


def test_code_is_not_run_and_ends_the_reading(tmp_path):
    mark = (tmp_path / "ran").as_posix()
    source = read(elephant(ROLL) + f'B = io.open("{mark}", "w")\n')
    assert rolls(source) == [("Aude", 5, 20)]
    assert "damaged at line 4" in warnings(source)
    assert not list(tmp_path.iterdir())


def test_a_half_written_file_gives_what_it_holds():
    data = (FIXTURES / "chat" / "elephant_account.lua").read_bytes()
    source = read(data[: data.index(b"obtient un 72")])
    assert [value for _, value, _ in rolls(source)] == [17, 4]
    assert "cut short" in warnings(source)


def test_a_message_copied_into_two_tabs_counts_once_but_twins_stay():
    assert len(rolls(read(elephant(ROLL * 2, ROLL * 2)))) == 2


def test_within_a_second_the_declaration_comes_first():
    source = read(elephant(ROLL, entry("PARTY", "je charge")))
    assert [channel for channel, _, _ in said(source)] == ["party", "roll"]


def test_an_emote_is_no_roll():
    source = read(elephant(entry("EMOTE", "obtient un 99 (1-100).")))
    (message,) = source.messages()
    assert (message.channel, message.roll.value, source.tells_forgeries) == ("emote", 99, True)


def test_lines_kept_as_prat_showed_them():
    shown = "|cff979797[21:05:20]|r |Hchannel:party|h[P]|h [|Hplayer:Aude-Elune:4|h70:Aude|h]: oui"
    source = read(elephant(f'{{ time = 1778357400, prat = "{shown}" }},'))
    assert said(source) == [("party", "Aude", "oui")]


@pytest.mark.parametrize("text", ['ElvCharacterDB = {\n["a"] = 1,\n}\n', "ElephantDB = nil\n"])
def test_variables_without_chat_are_refused(text):
    with pytest.raises(InputError, match="but no chat"):
        read(text)


@pytest.mark.parametrize("seconds", ["1e308", "-1e18", "1e999"])
def test_an_impossible_time_is_no_time(seconds):
    (message,) = read(elephant(ROLL.replace("1778357400", seconds))).messages()
    assert message.time is None
