-- title: Write skew
-- Goal: See two correct transactions break a rule together.
-- Takeaway: A snapshot does not protect a decision. Lock the rows that the decision depends on.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
-- At most 12 beds are allowed. There are 10.
-- expect: runs
A: SELECT SUM(beds) INTO @beds FROM room;
-- B sees 10 as well.
-- expect: runs
B: SELECT SUM(beds) INTO @beds FROM room;
-- expect: runs, 1 row
A if @beds <= 10: UPDATE room SET beds = beds + 2 WHERE id = 10;
-- Different rows, so nobody waits.
-- expect: runs, 1 row
B if @beds <= 10: UPDATE room SET beds = beds + 2 WHERE id = 20;
A: COMMIT;
B: COMMIT;
-- Now there are 14.
-- expect: 1 row
A: SELECT SUM(beds) FROM room HAVING SUM(beds) = 14;
