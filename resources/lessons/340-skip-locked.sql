-- title: SKIP LOCKED and NOWAIT
-- Goal: See two ways not to wait.
-- Takeaway: SKIP LOCKED passes over locked rows, which suits a queue. NOWAIT fails at once.
-- Servers: 5.7 has neither clause. NOWAIT fails with 3572 on MySQL, and with 1205 on MariaDB.
-- setup
CREATE TABLE job (id INT PRIMARY KEY, done TINYINT NOT NULL);
INSERT INTO job VALUES (1, 0), (2, 0), (3, 0);
-- steps
A: BEGIN;
-- A takes job 1.
-- expect: runs
A: SELECT id FROM job WHERE id = 1 FOR UPDATE;
-- Where the server has this clause, B gets the other two.
-- expect: runs, 2 rows
-- expect on 5.7: error 1064
B: SELECT id FROM job FOR UPDATE SKIP LOCKED;
-- An error instead of a wait.
-- expect: runs, error 3572
-- expect on mariadb: runs, timeout
-- expect on 5.7: error 1064
B: SELECT id FROM job WHERE id = 1 FOR UPDATE NOWAIT;
A: COMMIT;
