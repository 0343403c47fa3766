-- title: The duplicate insert, cured
-- Goal: See the same race end well.
-- Takeaway: Let a unique key pick the winner, and have the loser read again.
-- setup
CREATE TABLE t_task (
  TaskID INT AUTO_INCREMENT PRIMARY KEY,
  CenterTaskID INT NOT NULL,
  Runs INT NOT NULL,
  UNIQUE KEY uk_center (CenterTaskID)
) ENGINE=InnoDB;
-- steps
A: SELECT COUNT(*), MAX(Runs) INTO @found, @runs FROM t_task WHERE CenterTaskID = 7;
-- Both find nothing, as before.
-- expect: runs
B: SELECT COUNT(*), MAX(Runs) INTO @found, @runs FROM t_task WHERE CenterTaskID = 7;
-- expect: runs, 1 row
A if @found = 0: INSERT IGNORE INTO t_task (CenterTaskID, Runs) VALUES (7, 1);
-- uk_center refuses the second row.
-- expect: runs, 0 rows
B if @found = 0: INSERT IGNORE INTO t_task (CenterTaskID, Runs) VALUES (7, 1);
-- expect: skipped
A if @found = 0 AND @affected = 0: SELECT COUNT(*), MAX(Runs) INTO @found, @runs FROM t_task WHERE CenterTaskID = 7;
-- No row was inserted, so B reads again, and finds A's.
-- expect: runs
B if @found = 0 AND @affected = 0: SELECT COUNT(*), MAX(Runs) INTO @found, @runs FROM t_task WHERE CenterTaskID = 7;
-- expect: skipped
A if @found > 0: UPDATE t_task SET Runs = @runs + 1 WHERE CenterTaskID = 7;
-- B takes the branch for a task that exists.
-- expect: runs, 1 row
B if @found > 0: UPDATE t_task SET Runs = @runs + 1 WHERE CenterTaskID = 7;
-- checks
one row per task: SELECT COUNT(*) = 1 FROM t_task WHERE CenterTaskID = 7;
both requests counted: SELECT SUM(Runs) = 2 FROM t_task WHERE CenterTaskID = 7;
