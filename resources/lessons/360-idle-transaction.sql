-- title: The forgotten transaction
-- Goal: See a session that does nothing hold others up.
-- Takeaway: The blocker is often idle. Look at who holds the lock, not at who is running.
-- setup
CREATE TABLE room (id INT PRIMARY KEY, beds INT NOT NULL);
INSERT INTO room VALUES (10, 1), (20, 2), (30, 3), (40, 4);
-- steps
-- Some drivers turn autocommit off for you.
A: SET autocommit = 0;
-- There was no BEGIN, but a transaction is open.
-- expect: runs
A: UPDATE room SET beds = 5 WHERE id = 20;
-- A shows in the process list only as sleeping.
-- expect: waits
B: DELETE FROM room WHERE id = 20;
A: COMMIT;
