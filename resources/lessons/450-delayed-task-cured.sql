-- title: The delayed task, cured
-- Goal: See the same moment pass without a wait.
-- Takeaway: B had read the primary key all along. Using it keeps B away from the row that A is changing.
-- setup
CREATE TABLE timed_task (
  id INT PRIMARY KEY,
  biz_id VARCHAR(32) NOT NULL,
  task_id VARCHAR(32) NOT NULL,
  task_status INT NOT NULL COMMENT '1 new, 2 scheduled, 3 done, 4 cancelled',
  task_type INT NOT NULL,
  KEY idx_biz_id (biz_id),
  KEY idx_task_id (task_id)
) ENGINE=InnoDB;
-- A hundred finished tasks: with this history the optimizer intersects the two indexes.
CREATE TABLE digit (d INT PRIMARY KEY);
INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
INSERT INTO timed_task
  SELECT 619200 + 10 * t.d + u.d, CONCAT('order-', u.d), IF(t.d = u.d AND u.d <> 7, '', CONCAT('rpc-', t.d, u.d)), 3, 8
  FROM digit t, digit u;
DROP TABLE digit;
-- A reminder whose task id was never filled in.
INSERT INTO timed_task VALUES (619363, 'order-7', '', 1, 8);
ANALYZE TABLE timed_task;
-- steps
-- A creates an expiry task for the order. Its task id is not known yet.
-- expect: runs
A: INSERT INTO timed_task VALUES (619364, 'order-7', '', 1, 11);
-- B finds the order's old reminder, to cancel it. Its task id is empty too.
-- expect: runs
B: SELECT id, task_id INTO @id, @task FROM timed_task WHERE biz_id = 'order-7' AND task_status IN (1, 2) AND task_type = 8;
-- A is paused at its row, as before.
-- expect: runs, 1 row
A pause at timed_task.PRIMARY (619364): UPDATE timed_task SET task_id = 'rpc-619364', task_status = 2 WHERE id = 619364;
-- B goes straight to the reminder, and the old condition stays as a guard.
-- expect: runs, 1 row
B: UPDATE timed_task SET task_status = 4 WHERE id = @id AND biz_id = 'order-7' AND task_status IN (1, 2) AND task_id = '';
-- Nothing is in the way.
A resume;
-- checks
the new task is scheduled: SELECT task_status = 2 AND task_id = 'rpc-619364' FROM timed_task WHERE id = 619364;
the old reminder is cancelled: SELECT task_status = 4 FROM timed_task WHERE id = 619363;
