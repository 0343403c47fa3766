-- title: Named locks
-- Goal: See a lock that belongs to no row.
-- Takeaway: GET_LOCK lines sessions up on any key, even one that has no row yet. COMMIT does not release it.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
-- expect: runs
A: SELECT GET_LOCK('room:25', 60);
-- B asks for the same name, and waits.
-- expect: waits
B: SELECT GET_LOCK('room:25', 60);
A: INSERT INTO room VALUES (25, 1);
-- B still waits.
A: COMMIT;
-- Now B has it.
-- expect: runs
A: SELECT RELEASE_LOCK('room:25');
B: SELECT RELEASE_LOCK('room:25');
