-- title: A lost update
-- Goal: See a write vanish with no error.
-- Takeaway: A value that was read without a lock can be stale by the time it is written back. Compute it in the UPDATE, or read it FOR UPDATE.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
A: BEGIN;
B: BEGIN;
-- A reads 2.
-- expect: runs
A: SELECT beds INTO @beds FROM room WHERE id = 20;
-- So does B.
-- expect: runs
B: SELECT beds INTO @beds FROM room WHERE id = 20;
-- expect: runs
A: UPDATE room SET beds = @beds + 1 WHERE id = 20;
-- B waits, but it has already computed its value from the old one. With innodb_snapshot_isolation, MariaDB then rolls it back.
-- expect: waits, 1 row
-- expect on mariadb-11.6.2+: waits, error 1020
B: UPDATE room SET beds = @beds + 10 WHERE id = 20;
A: COMMIT;
B: COMMIT;
-- Both changes together should have given 13.
-- expect: 1 row
-- expect on mariadb-11.6.2+: 0 rows
A: SELECT * FROM room WHERE id = 20 AND beds = 12;
