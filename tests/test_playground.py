from pathlib import Path

import matplotlib.pyplot as plt
import nbformat


def test_each_control_redraws_and_explains_bad_input(monkeypatch, capsys):
    titles, names = [], {}
    monkeypatch.setattr(plt, "show", lambda: (titles.append(plt.gca().get_title()), plt.close()))
    with plt.rc_context():
        for cell in nbformat.read(
            Path(__file__).parents[1] / "notebooks/playground.ipynb", 4
        ).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)

    def title_after(control, value):
        names[control].children[0].value = value
        return titles[-1]

    assert title_after("stress_control", "молоко") == "молоко"
    assert title_after("analogy_control", "блиник") == "блиник → блиници"
    assert title_after("blocking_control", 0.3) == "rate 0.3"
    assert title_after("stress_control", "milk") == "rate 0.3"
    assert "not a letter of Russian" in capsys.readouterr().out
