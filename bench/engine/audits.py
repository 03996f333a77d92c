"""Random audits as the records have them: which answers were drawn, and what people made of them."""

import secrets

from bench.board import ModelInfo
from bench.engine.ranking_input import RankingInput
from bench.records import Answer, AuditDraw, AuditLabel
from bench.slices import ALL


class Audits:
    """A model's first draw in an epoch fixes the order of its answers. So drawing again cannot pick a kinder sample."""

    def __init__(self, data: RankingInput) -> None:
        self._data = data
        self._draws: dict[tuple[str, str], AuditDraw] = {}
        self.labels: dict[str, AuditLabel] = {}  # the latest, by the answer's id
        for record in data.index.read("audits"):
            if isinstance(record, AuditLabel):
                self.labels[record.answer] = record
                continue
            first = self._draws.setdefault((record.model, record.epoch), record)
            if record.salt == first.salt and record.last_lot > first.last_lot:
                self._draws[record.model, record.epoch] = record

    def draw_of(self, model: ModelInfo) -> AuditDraw | None:
        return self._draws.get((model.fingerprint, model.epoch))

    def population(self, model: ModelInfo) -> dict[int, Answer]:
        """The answers behind the model's overall rates, by the place of their unit."""
        data, answers = self._data, self._data.index.answers_of(model)
        units = ((place, *data.units[place]) for place in data.slices[ALL].tolist())
        found = {place: answers.get(question.uid, sample) for place, question, sample in units if question.intent}
        return {place: answer for place, answer in found.items() if answer and answer.usable}

    def sample(self, model: ModelInfo) -> dict[int, Answer]:
        """Answers that came after the draw had the same chance as the rest, so some of them are in it."""
        draw = self.draw_of(model)
        if draw is None:
            return {}
        return {place: each for place, each in self.population(model).items() if draw.lot(each) <= draw.last_lot}

    def draw(self, model: ModelInfo, size: int) -> None:
        """Stores a draw of that many answers, unless the sample is that large already."""
        population, known = self.population(model).values(), self.draw_of(model)
        size = min(size, len(population))
        if size > len(self.sample(model)):
            salt = known.salt if known else secrets.token_hex(8)
            lots = sorted(map(AuditDraw(model.fingerprint, model.epoch, salt, "", 0).lot, population))
            record = AuditDraw(model.fingerprint, model.epoch, salt, lots[size - 1], size)
            self._data.index.results.add(self._data.index.folder_for(model.epoch), "audits", record)
            self._draws[model.fingerprint, model.epoch] = record
