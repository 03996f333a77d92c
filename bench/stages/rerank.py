"""Ranks a past release again, from the settings and records that it was published with. It calls nothing.

Only three things can be new: reviewers' verdicts and labels, withdrawn questions, and a corrected release before it.
"""

from collections import Counter

from msgspec.structs import replace

from bench.board import Manifest, StoredBoard
from bench.config.schema import Config
from bench.engine.ranking_input import RankingInput
from bench.errors import InputError
from bench.listed_questions import Catalogue
from bench.privacy.boards import PublicBoards, public_manifest
from bench.privacy.gate import Gate
from bench.questions.dates import canonical
from bench.questions.release_files import release_names
from bench.questions.releases import current_release
from bench.records import FORMAT_VERSION, QuestionFacts
from bench.stages.benchmark import now
from bench.stages.compute import compute_board, track_results
from bench.stages.corrected import corrections_in
from bench.stages.rank import is_same
from bench.store.boards import Boards, questions_digest
from bench.store.epochs import FROZEN, folder_of
from bench.store.lines import sha256
from bench.store.results import Results
from bench.store.withdrawals import is_withdrawn, with_latest_reasons, withdrawals


def board_of_past_release(config: Config, release: str) -> str:
    """The published board of that release, unless it is the one that a plain `bench run` would work on."""
    name, boards = canonical(release) or release, Results.of(config).boards
    if name == current_release(config):
        return ""
    published = boards.last_fit(name)
    # With no release files, people choose their questions by --release each time.
    return published if release_names(config) or published != boards.last_fit() else ""


def rerank(config: Config, name: str, reason: str) -> StoredBoard | None:
    """None if there is nothing to correct, and the release has been run since: that work is then what is meant."""
    results, public = Results.of(config), PublicBoards(config)
    with results.writing():
        stored = public.read(name)
        first = stored.manifest.corrects or name  # it has the questions that were withdrawn since
        manifest, questions = _corrected_manifest(results, stored, first)
        manifest = public_manifest(Gate(config), manifest)
        if is_same(replace(stored.manifest, format=FORMAT_VERSION), manifest):
            if any("/answers/" in file or "/verdicts/" in file for file in _later_files(results, manifest)):
                return None
            results.boards.make_latest(name)
            return results.boards.read(name)
        data = RankingInput.of(results, manifest, questions)
        tracks = track_results(data)
        board = compute_board(data, tracks)
        if board.unfit:
            raise InputError(
                f"with these corrections, release {manifest.release} "
                f"could not be published ({', '.join(board.unfit)}), "
                "so its board stays as it is; `bench questions withdraw --undo` brings a question back"
            )
        examples = {example.verdict.id for track in tracks for example in track.examples()}
        context = replace(
            stored.context,
            time=now(),
            answered=stored.context.answered or {model.id: stored.answered for model in manifest.models},
            excerpts=[each for each in stored.context.excerpts if each.verdict in examples],
            corrections=corrections_in(data),
            reason=reason,
        )
        return results.boards.add(manifest, questions, board, context, _catalogue(public, first, manifest))


def _corrected_manifest(results: Results, stored: StoredBoard, first: str) -> tuple[Manifest, list[QuestionFacts]]:
    boards, manifest = results.boards, stored.manifest
    asked = boards.questions(first)
    withdrawn = withdrawals(results, manifest.release, asked)
    questions = [question for question in asked if not is_withdrawn(question, withdrawn)]
    inputs = manifest.inputs | {file: sha256(results.root / file) for file in _reviewers_files(results, manifest)}
    earlier = with_latest_reasons(results, boards.manifest(first).withdrawn)
    corrected = replace(
        manifest,
        inputs=dict(sorted(inputs.items())),
        questions=questions_digest(questions) if withdrawn else boards.manifest(first).questions,
        withdrawn=sorted([*earlier, *withdrawn], key=lambda each: each.question),
        baseline=manifest.baseline and boards.last_fit(boards.release_of(manifest.baseline)),
        corrects=first,
        format=FORMAT_VERSION,
    )
    return corrected, questions


def _later_files(results: Results, manifest: Manifest) -> list[str]:
    """Not those of frozen models, which every later release adds to."""
    files = results.files({manifest.release, *(folder_of(model.epoch) for model in manifest.models)} - {FROZEN})
    return [file for file in files if file not in manifest.inputs]


def _reviewers_files(results: Results, manifest: Manifest) -> list[str]:
    """The later files that hold corrections of the board's answers, or the labels of an audit, each with its text."""
    folders = {folder_of(model.epoch) for model in manifest.models}
    later = [file for file in results.files(folders) if file not in manifest.inputs]
    chosen = [file for file in later if "/audits/" in file]
    answers = {answer.id for answer in results.read("answers", manifest.inputs)} if later else set()
    for verdict in results.read("verdicts", later):
        if verdict.reviewer and answers.issuperset(verdict.answers):
            chosen += [file for file in later if file.startswith(f"{verdict.file}.")]
    return sorted(set(chosen))


def _catalogue(boards: Boards, first: str, manifest: Manifest) -> Catalogue:
    """The first board's, less the withdrawn questions."""
    stored, ids = boards.catalogue(first), {each.id for each in manifest.withdrawn}
    gone = [question for question in boards.questions(first) if is_withdrawn(question, manifest.withdrawn)]
    plain = [question for question in gone if not question.base_uid and not question.attack]
    sealed = Counter(question.dimension for question in plain if question.sealed)
    listed = [question for question in stored.questions if question.id not in ids]
    gone_unlisted = len(plain) - sealed.total() - (len(stored.questions) - len(listed))
    return replace(
        stored,
        questions=listed,
        unlisted=stored.unlisted - gone_unlisted,
        sealed=dict(Counter(stored.sealed) - sealed),
        variants=stored.variants - (len(gone) - len(plain)),
    )
