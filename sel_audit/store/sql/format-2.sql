-- Format 2, first part: decisions on acts, and what ties each decision to the play.

ALTER TABLE facts.rulings ADD cancels BOOLEAN;  -- for uphold: the move is undone
ALTER TABLE facts.rulings ADD hp BIGINT;
ALTER TABLE facts.rulings ADD acts VARCHAR;  -- a transcript's row, in the place of the line's own
ALTER TABLE facts.rulings ADD adds VARCHAR;  -- the same, after the line's own
ALTER TABLE facts.rulings ADD outside VARCHAR;  -- the row's place, if it is before the line's fight
ALTER TABLE facts.rulings ADD setting VARCHAR;  -- as JSON: an answer for the whole campaign
ALTER TABLE facts.rulings ADD reader VARCHAR;  -- the assistant who read `acts`
ALTER TABLE facts.rulings ADD rules VARCHAR;
ALTER TABLE facts.rulings ADD question VARCHAR;
ALTER TABLE facts.rulings ADD choice VARCHAR;
ALTER TABLE facts.rulings ADD imported BOOLEAN;  -- set once a stored source has held what it bears on

-- Where a decision lies in the play, as JSON: see pipeline/anchors.py.
CREATE TABLE facts.anchors (
    decision INTEGER NOT NULL,
    anchor VARCHAR NOT NULL
);

-- The same for each finding that a stored source has ever had, so that a former id still serves.
CREATE TABLE facts.subjects (
    source_id INTEGER NOT NULL,
    finding_id VARCHAR NOT NULL,
    subject VARCHAR NOT NULL
);

ALTER TABLE derived.findings DROP mark;

-- The stored lines that corrections apply to.
CREATE TABLE derived.corrected (
    source_id INTEGER NOT NULL,
    decision INTEGER NOT NULL,
    line BIGINT NOT NULL
);

-- The stored findings that rulings apply to.
CREATE TABLE derived.ruled (
    source_id INTEGER NOT NULL,
    decision INTEGER NOT NULL,
    finding_id VARCHAR NOT NULL
);
