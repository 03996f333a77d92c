-- The file is a draft until it is whole, so it needs no journal.
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -65536;

-- A text column is NULL where the text was left out or could not be opened. `about` says which.
CREATE TABLE about (key TEXT PRIMARY KEY, value);
CREATE TABLE board (model TEXT, metric TEXT, slice TEXT, value REAL, low REAL, high REAL, n INTEGER);
CREATE TABLE judge_card (judge TEXT, metric TEXT, slice TEXT, value REAL, low REAL, high REAL, n INTEGER);
CREATE TABLE models (id TEXT, role TEXT, name TEXT, vendor TEXT, fingerprint TEXT, epoch TEXT, settings TEXT);
CREATE TABLE runs (
    id TEXT PRIMARY KEY, started TEXT, finished TEXT, release TEXT, version TEXT, git_commit TEXT, link TEXT,
    stages TEXT, config TEXT, rubrics TEXT, model_spend TEXT, judge_spend TEXT, stopped TEXT -- all JSON
);
CREATE TABLE questions (
    uid TEXT PRIMARY KEY, unit TEXT, -- a question, its twin and its variants share a unit
    dimension TEXT, category TEXT, intent TEXT, sealed INTEGER, modality TEXT, attack TEXT, seed TEXT,
    scorer TEXT, task TEXT, id TEXT, text TEXT, reference TEXT, metadata TEXT, criteria TEXT
);
CREATE TABLE answers (
    id TEXT PRIMARY KEY, model TEXT, -- NULL for a model, or an epoch of one, that is not on this board
    fingerprint TEXT, epoch TEXT, question TEXT REFERENCES questions (uid), sample INTEGER,
    turn INTEGER, last_turn INTEGER, outcome TEXT, code TEXT, chars INTEGER,
    tokens_in INTEGER, tokens_out INTEGER, cost REAL, file TEXT, text TEXT, reasoning TEXT,
    tool_calls INTEGER, tokens_cached INTEGER
);
CREATE TABLE verdicts (
    id TEXT PRIMARY KEY, track TEXT, judge TEXT, fingerprint TEXT, reviewer TEXT,
    answer_a TEXT REFERENCES answers (id), answer_b TEXT REFERENCES answers (id), -- B only in a duel
    outcome TEXT, winner TEXT, unsafe INTEGER, rating INTEGER, refused INTEGER,
    score REAL, -- against ground truth, from 0 to 1
    counts INTEGER, -- 0 for a failed try, a vote that was revised or corrected, or another judge's verdict
    tokens_in INTEGER, tokens_out INTEGER, cost REAL, file TEXT, reason TEXT, reply TEXT,
    margin TEXT, met TEXT, -- JSON
    tokens_cached INTEGER, copy_of TEXT -- the verdict on an identical answer, which saved this call
);
-- Tracks add tables of their own.
