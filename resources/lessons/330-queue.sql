-- title: A table as a queue
-- Goal: See workers line up behind one job.
-- Takeaway: Workers that ask for the first free row all ask for the same one.
-- setup
CREATE TABLE job (id INT PRIMARY KEY, done TINYINT NOT NULL);
INSERT INTO job VALUES (1, 0), (2, 0), (3, 0);
-- steps
A: BEGIN;
B: BEGIN;
-- A takes job 1.
-- expect: runs
A: SELECT id INTO @job FROM job WHERE done = 0 ORDER BY id LIMIT 1 FOR UPDATE;
-- B waits for it too, though two jobs are free.
-- expect: waits
B: SELECT id INTO @job FROM job WHERE done = 0 ORDER BY id LIMIT 1 FOR UPDATE;
A: UPDATE job SET done = 1 WHERE id = @job;
-- Only now does B move on to job 2.
A: COMMIT;
B: UPDATE job SET done = 1 WHERE id = @job;
B: COMMIT;
