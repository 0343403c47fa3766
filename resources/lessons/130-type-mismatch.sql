-- title: A number against a text column
-- Goal: See an index go unused because of a missing pair of quotes.
-- Takeaway: Comparing a text column with a number converts every row, so the statement scans and locks them all.
-- setup
CREATE TABLE phone (id INT PRIMARY KEY, line VARCHAR(8) NOT NULL, calls INT NOT NULL, UNIQUE KEY one_line (line));
INSERT INTO phone VALUES (1, '501', 0), (2, '502', 0), (3, '503', 0), (4, '504', 0);
-- steps
A: BEGIN;
-- Look at the plan: one_line is not used.
-- expect: runs, 1 row
A: UPDATE phone SET calls = calls + 1 WHERE line = 502;
-- B changes another row, and still waits.
-- expect: waits
B: UPDATE phone SET calls = calls + 1 WHERE id = 4;
A: COMMIT;
