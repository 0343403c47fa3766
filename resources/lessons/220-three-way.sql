-- title: A cycle of three
-- Goal: See a deadlock in which no two sessions conflict both ways.
-- Takeaway: A cycle can have any length. One lock order prevents them all.
-- Servers: 5.7's own report shows only two of the three.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
C: BEGIN;
A: UPDATE room SET beds = beds + 1 WHERE id = 10;
B: UPDATE room SET beds = beds + 1 WHERE id = 20;
C: UPDATE room SET beds = beds + 1 WHERE id = 30;
-- A waits for B.
-- expect: waits
A: UPDATE room SET beds = beds - 1 WHERE id = 20;
-- B waits for C.
-- expect: waits
B: UPDATE room SET beds = beds - 1 WHERE id = 30;
-- C waits for A, which completes the cycle.
-- expect: deadlock
C: UPDATE room SET beds = beds - 1 WHERE id = 10;
B: COMMIT;
A: COMMIT;
C: COMMIT;
