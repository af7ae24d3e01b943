-- A history as dexlab 0.1.0 wrote it, dumped by sqlite3. Only the host's name and kernel were replaced.
PRAGMA journal_mode = WAL;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE commits (
  hash TEXT PRIMARY KEY,
  position INTEGER NOT NULL UNIQUE,  -- above every ancestor's; otherwise in order of time
  author TEXT NOT NULL,
  title TEXT NOT NULL,
  time INTEGER NOT NULL,
  url TEXT NOT NULL,
  version TEXT NOT NULL,
  parents_are_guessed INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO commits VALUES('0cc7d7059de2083b1a001a61ede663e7d8b818fc',1798602498000000,'Test','Add the app',1798602498,'','',0);
INSERT INTO commits VALUES('4fae2e025028df4ba8ba92329de5b4bfdad008e4',1798602499000000,'Test','Add a class',1798602499,'','',0);
INSERT INTO commits VALUES('v1',1798602499000001,'','',0,'','',0);
CREATE TABLE parents (
  child TEXT NOT NULL REFERENCES commits,
  ordinal INTEGER NOT NULL,
  parent TEXT NOT NULL,  -- need not be in commits
  PRIMARY KEY (child, ordinal)
) WITHOUT ROWID;
INSERT INTO parents VALUES('4fae2e025028df4ba8ba92329de5b4bfdad008e4',0,'0cc7d7059de2083b1a001a61ede663e7d8b818fc');
CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL UNIQUE,
  commit_hash TEXT NOT NULL REFERENCES commits,
  toolchain TEXT NOT NULL,
  toolchain_version TEXT NOT NULL,
  machine TEXT NOT NULL,
  machine_details TEXT NOT NULL,
  line TEXT NOT NULL,  -- main, branch or try
  branch TEXT NOT NULL,
  dirty INTEGER NOT NULL,
  time INTEGER NOT NULL,
  source TEXT NOT NULL
);
INSERT INTO runs VALUES(1,'8801914db0e666c7e2775ef2b926e405','0cc7d7059de2083b1a001a61ede663e7d8b818fc','dexlab','dexlab-d8 0.1.0','ci','AMD EPYC, 2 cores, 23.5 GiB, Linux 6.1.0, host build-host-7','main','main',0,1798602498,'dexlab 0.1.0');
INSERT INTO runs VALUES(2,'6fa4e4068b0c37ed0b0cf025576a803b','0cc7d7059de2083b1a001a61ede663e7d8b818fc','command','','ci','AMD EPYC, 2 cores, 23.5 GiB, Linux 6.1.0, host build-host-7','main','main',0,1798602498,'dexlab 0.1.0');
INSERT INTO runs VALUES(3,'992ba3c064f954c57e6aca021ba92e21','4fae2e025028df4ba8ba92329de5b4bfdad008e4','dexlab','dexlab-d8 0.1.0','ci','AMD EPYC, 2 cores, 23.5 GiB, Linux 6.1.0, host build-host-7','main','main',0,1798602499,'dexlab 0.1.0');
INSERT INTO runs VALUES(4,'0888590cb287d6aaa1ceeb43d2fbb330','4fae2e025028df4ba8ba92329de5b4bfdad008e4','command','','ci','AMD EPYC, 2 cores, 23.5 GiB, Linux 6.1.0, host build-host-7','main','main',0,1798602499,'dexlab 0.1.0');
INSERT INTO runs VALUES(5,'7afe7814b772fe58aa32618547627528','4fae2e025028df4ba8ba92329de5b4bfdad008e4','dexlab','dexlab-d8 0.1.0','ci','AMD EPYC, 2 cores, 23.5 GiB, Linux 6.1.0, host build-host-7','branch','topic',0,1798602499,'dexlab 0.1.0');
INSERT INTO runs VALUES(6,'e8e1f4cbf8a6436dda698f8e114be330','v1','imported','','unknown','','main','',0,1798602499,'CSV');
CREATE TABLE results (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES runs,
  benchmark TEXT NOT NULL,
  parent TEXT NOT NULL,
  status TEXT NOT NULL,  -- ok, failed, timed out, unsupported or build failed
  message TEXT NOT NULL,
  output_hashes TEXT NOT NULL,  -- separated by spaces
  nondeterministic INTEGER NOT NULL,
  breakdown_id INTEGER REFERENCES breakdowns,
  UNIQUE (run_id, benchmark)
);
INSERT INTO results VALUES(1,1,'App','','ok','','5b222584da25ff2d 5b222584da25ff2d',0,1);
INSERT INTO results VALUES(2,2,'Upload','','failed',replace('the command exited with status 3\ntoken=made-up-secret','\n',char(10)),'',0,NULL);
INSERT INTO results VALUES(3,3,'App','','ok','','af600988c07f1881 af600988c07f1881',0,2);
INSERT INTO results VALUES(4,4,'Upload','','failed',replace('the command exited with status 3\ntoken=made-up-secret','\n',char(10)),'',0,NULL);
INSERT INTO results VALUES(5,5,'App','','ok','','af600988c07f1881 af600988c07f1881',0,2);
INSERT INTO results VALUES(6,6,'Guava','','ok','','',0,NULL);
CREATE TABLE series (
  id INTEGER PRIMARY KEY,
  benchmark TEXT NOT NULL,
  parent TEXT NOT NULL,
  metric TEXT NOT NULL,
  unit TEXT NOT NULL,
  better TEXT NOT NULL,  -- lower or higher
  toolchain TEXT NOT NULL,
  machine TEXT NOT NULL,
  UNIQUE (benchmark, toolchain, machine, metric, unit)
);
INSERT INTO series VALUES(1,'App','','wall_time','ns','lower','dexlab','ci');
INSERT INTO series VALUES(2,'App','','cpu_time','ns','lower','dexlab','ci');
INSERT INTO series VALUES(3,'App','','peak_memory','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(4,'App','','dex_size','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(5,'App','','instruction_size','code units','lower','dexlab','ci');
INSERT INTO series VALUES(6,'App','','composable_size','code units','lower','dexlab','ci');
INSERT INTO series VALUES(7,'App','','section.EncodedArrays','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(8,'App','','section.Header','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(9,'App','','section.DebugInfo','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(10,'App','','section.Fields','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(11,'App','','section.AnnotationSetRefs','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(12,'App','','section.Strings','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(13,'App','','section.Maps','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(14,'App','','section.Protos','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(15,'App','','section.Methods','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(16,'App','','section.Types','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(17,'App','','section.StringData','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(18,'App','','section.ClassData','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(19,'App','','section.TypeLists','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(20,'App','','section.AnnotationsDirectory','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(21,'App','','section.Annotation','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(22,'App','','section.AnnotationSets','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(23,'App','','section.ClassDefs','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(24,'App','','section.Code','bytes','lower','dexlab','ci');
INSERT INTO series VALUES(25,'Guava','','wall_time','ns','lower','imported','unknown');
CREATE TABLE points (
  series_id INTEGER NOT NULL REFERENCES series,
  position INTEGER NOT NULL,  -- a copy of the commit's
  result_id INTEGER NOT NULL REFERENCES results,
  can_be_baseline INTEGER NOT NULL,  -- the run is on the main line and not dirty
  samples TEXT NOT NULL,  -- a JSON array of numbers
  warmups TEXT NOT NULL,  -- likewise
  PRIMARY KEY (series_id, position, result_id)
) WITHOUT ROWID;
INSERT INTO points VALUES(1,1798602498000000,1,1,'[3716372,1127896]','[28026196]');
INSERT INTO points VALUES(1,1798602499000000,3,1,'[4222761,8704329]','[19969872]');
INSERT INTO points VALUES(1,1798602499000000,5,0,'[11674370,12263055]','[12510719]');
INSERT INTO points VALUES(2,1798602498000000,1,1,'[1074000,1048000]','[1723000]');
INSERT INTO points VALUES(2,1798602499000000,3,1,'[1462000,1532000]','[1515000]');
INSERT INTO points VALUES(2,1798602499000000,5,0,'[1541000,1487000]','[1591000]');
INSERT INTO points VALUES(3,1798602498000000,1,1,'[2637824,2637824]','[2555904]');
INSERT INTO points VALUES(3,1798602499000000,3,1,'[2637824,2637824]','[2637824]');
INSERT INTO points VALUES(3,1798602499000000,5,0,'[2637824,2637824]','[2637824]');
INSERT INTO points VALUES(4,1798602498000000,1,1,'[360,360]','[]');
INSERT INTO points VALUES(4,1798602499000000,3,1,'[412,412]','[]');
INSERT INTO points VALUES(4,1798602499000000,5,0,'[412,412]','[]');
INSERT INTO points VALUES(5,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(5,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(5,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(6,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(6,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(6,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(7,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(7,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(7,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(8,1798602498000000,1,1,'[112,112]','[]');
INSERT INTO points VALUES(8,1798602499000000,3,1,'[112,112]','[]');
INSERT INTO points VALUES(8,1798602499000000,5,0,'[112,112]','[]');
INSERT INTO points VALUES(9,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(9,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(9,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(10,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(10,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(10,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(11,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(11,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(11,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(12,1798602498000000,1,1,'[12,12]','[]');
INSERT INTO points VALUES(12,1798602499000000,3,1,'[16,16]','[]');
INSERT INTO points VALUES(12,1798602499000000,5,0,'[16,16]','[]');
INSERT INTO points VALUES(13,1798602498000000,1,1,'[76,76]','[]');
INSERT INTO points VALUES(13,1798602499000000,3,1,'[76,76]','[]');
INSERT INTO points VALUES(13,1798602499000000,5,0,'[76,76]','[]');
INSERT INTO points VALUES(14,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(14,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(14,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(15,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(15,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(15,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(16,1798602498000000,1,1,'[8,8]','[]');
INSERT INTO points VALUES(16,1798602499000000,3,1,'[12,12]','[]');
INSERT INTO points VALUES(16,1798602499000000,5,0,'[12,12]','[]');
INSERT INTO points VALUES(17,1798602498000000,1,1,'[120,120]','[]');
INSERT INTO points VALUES(17,1798602499000000,3,1,'[132,132]','[]');
INSERT INTO points VALUES(17,1798602499000000,5,0,'[132,132]','[]');
INSERT INTO points VALUES(18,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(18,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(18,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(19,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(19,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(19,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(20,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(20,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(20,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(21,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(21,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(21,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(22,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(22,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(22,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(23,1798602498000000,1,1,'[32,32]','[]');
INSERT INTO points VALUES(23,1798602499000000,3,1,'[64,64]','[]');
INSERT INTO points VALUES(23,1798602499000000,5,0,'[64,64]','[]');
INSERT INTO points VALUES(24,1798602498000000,1,1,'[0,0]','[]');
INSERT INTO points VALUES(24,1798602499000000,3,1,'[0,0]','[]');
INSERT INTO points VALUES(24,1798602499000000,5,0,'[0,0]','[]');
INSERT INTO points VALUES(25,1798602499000001,6,1,'[412000000]','[]');
CREATE TABLE timings (
  result_id INTEGER PRIMARY KEY REFERENCES results,
  tree TEXT NOT NULL  -- JSON
);
INSERT INTO timings VALUES(1,'{"title":"dexlab-d8 0.1.0","samples":[389000,402000],"children":[{"title":"Read","samples":[63000,63000],"children":[{"title":"List inputs","samples":[25000,24000]},{"title":"Read files","samples":[22000,23000],"kind":"merge","tasks":1,"threads":1,"children":[{"title":"Inflate","samples":[6000,7000]},{"title":"Intern names","samples":[4000,4000]}]},{"title":"Task","samples":[22000,23000],"kind":"slowest","children":[{"title":"Inflate","samples":[6000,7000]},{"title":"Intern names","samples":[4000,4000]}]}]},{"title":"Compile","samples":[129000,134000],"children":[{"title":"Open class path","samples":[32000,33000]},{"title":"Compile classes","samples":[35000,39000],"kind":"merge","tasks":1,"threads":1,"children":[{"title":"Parse","samples":[2000,2000]},{"title":"Desugar","samples":[8000,8000]},{"title":"Convert metadata","samples":[1000,1000]}]},{"title":"Task","samples":[35000,39000],"kind":"slowest","children":[{"title":"Parse","samples":[2000,2000]},{"title":"Desugar","samples":[8000,8000]},{"title":"Convert metadata","samples":[1000,1000]}]}]},{"title":"Unite","samples":[5000,5000]},{"title":"Collect","samples":[5000,5000],"children":[{"title":"Collect references","samples":[2000,3000],"kind":"merge","tasks":1,"threads":1},{"title":"Task","samples":[2000,3000],"kind":"slowest"}]},{"title":"Distribute","samples":[3000,3000]},{"title":"Write","samples":[117000,120000],"children":[{"title":"Write files","samples":[88000,91000],"kind":"merge","tasks":1,"threads":1,"children":[{"title":"classes.dex","samples":[87000,90000],"children":[{"title":"Assign indices","samples":[1000,1000]},{"title":"Write remaining mixed sections","samples":[12000,12000]},{"title":"Write header","samples":[2000,2000]},{"title":"Save","samples":[65000,67000]}]}]},{"title":"Task","samples":[88000,91000],"kind":"slowest","children":[{"title":"classes.dex","samples":[87000,90000],"children":[{"title":"Assign indices","samples":[1000,1000]},{"title":"Write remaining mixed sections","samples":[12000,12000]},{"title":"Write header","samples":[2000,2000]},{"title":"Save","samples":[65000,67000]}]}]},{"title":"Rename files","samples":[16000,16000]}]}]}');
INSERT INTO timings VALUES(3,'{"title":"dexlab-d8 0.1.0","samples":[3375000,7838000],"children":[{"title":"Read","samples":[190000,7335000],"children":[{"title":"List inputs","samples":[23000,24000]},{"title":"Read files","samples":[31000,34000],"kind":"merge","tasks":2,"threads":2,"children":[{"title":"Inflate","samples":[8000,8000]},{"title":"Intern names","samples":[6000,5000]}]},{"title":"Task","samples":[30000,33000],"kind":"slowest","children":[{"title":"Inflate","samples":[8000,8000]},{"title":"Intern names","samples":[5000,5000]}]}]},{"title":"Compile","samples":[2962000,294000],"children":[{"title":"Open class path","samples":[30000,56000]},{"title":"Compile classes","samples":[103000,56000],"kind":"merge","tasks":2,"threads":2,"children":[{"title":"Parse","samples":[20000,16000]},{"title":"Desugar","samples":[43000,9000]},{"title":"Convert metadata","samples":[2000,1000]}]},{"title":"Task","samples":[58000,55000],"kind":"slowest","children":[{"title":"Parse","samples":[13000,15000]},{"title":"Desugar","samples":[18000,9000]},{"title":"Convert metadata","samples":[1000,1000]}]}]},{"title":"Unite","samples":[5000,4000]},{"title":"Collect","samples":[12000,9000],"children":[{"title":"Collect references","samples":[8000,6000],"kind":"merge","tasks":1,"threads":1},{"title":"Task","samples":[8000,6000],"kind":"slowest"}]},{"title":"Distribute","samples":[4000,3000]},{"title":"Write","samples":[133000,127000],"children":[{"title":"Write files","samples":[97000,95000],"kind":"merge","tasks":1,"threads":1,"children":[{"title":"classes.dex","samples":[96000,94000],"children":[{"title":"Assign indices","samples":[2000,2000]},{"title":"Write remaining mixed sections","samples":[7000,6000]},{"title":"Write header","samples":[3000,2000]},{"title":"Save","samples":[76000,75000]}]}]},{"title":"Task","samples":[97000,95000],"kind":"slowest","children":[{"title":"classes.dex","samples":[96000,94000],"children":[{"title":"Assign indices","samples":[2000,2000]},{"title":"Write remaining mixed sections","samples":[7000,6000]},{"title":"Write header","samples":[3000,2000]},{"title":"Save","samples":[76000,75000]}]}]},{"title":"Rename files","samples":[16000,16000]}]}]}');
INSERT INTO timings VALUES(5,'{"title":"dexlab-d8 0.1.0","samples":[3793000,11351000],"children":[{"title":"Read","samples":[190000,181000],"children":[{"title":"List inputs","samples":[24000,24000]},{"title":"Read files","samples":[30000,30000],"kind":"merge","tasks":2,"threads":2,"children":[{"title":"Inflate","samples":[7000,7000]},{"title":"Intern names","samples":[5000,5000]}]},{"title":"Task","samples":[29000,29000],"kind":"slowest","children":[{"title":"Inflate","samples":[7000,7000]},{"title":"Intern names","samples":[4000,5000]}]}]},{"title":"Compile","samples":[3336000,10931000],"children":[{"title":"Open class path","samples":[30000,31000]},{"title":"Compile classes","samples":[45000,46000],"kind":"merge","tasks":2,"threads":2,"children":[{"title":"Parse","samples":[9000,10000]},{"title":"Desugar","samples":[8000,9000]},{"title":"Convert metadata","samples":[1000,1000]}]},{"title":"Task","samples":[44000,45000],"kind":"slowest","children":[{"title":"Parse","samples":[9000,10000]},{"title":"Desugar","samples":[8000,8000]},{"title":"Convert metadata","samples":[1000,1000]}]}]},{"title":"Unite","samples":[5000,5000]},{"title":"Collect","samples":[12000,13000],"children":[{"title":"Collect references","samples":[8000,9000],"kind":"merge","tasks":1,"threads":1},{"title":"Task","samples":[8000,9000],"kind":"slowest"}]},{"title":"Distribute","samples":[4000,5000]},{"title":"Write","samples":[156000,150000],"children":[{"title":"Write files","samples":[116000,113000],"kind":"merge","tasks":1,"threads":1,"children":[{"title":"classes.dex","samples":[115000,112000],"children":[{"title":"Assign indices","samples":[2000,2000]},{"title":"Write remaining mixed sections","samples":[8000,8000]},{"title":"Write header","samples":[3000,3000]},{"title":"Save","samples":[93000,90000]}]}]},{"title":"Task","samples":[116000,113000],"kind":"slowest","children":[{"title":"classes.dex","samples":[115000,112000],"children":[{"title":"Assign indices","samples":[2000,2000]},{"title":"Write remaining mixed sections","samples":[8000,8000]},{"title":"Write header","samples":[3000,3000]},{"title":"Save","samples":[93000,90000]}]}]},{"title":"Rename files","samples":[17000,17000]}]}]}');
CREATE TABLE breakdowns (
  id INTEGER PRIMARY KEY,
  base_id INTEGER REFERENCES breakdowns
);
INSERT INTO breakdowns VALUES(1,NULL);
INSERT INTO breakdowns VALUES(2,1);
CREATE TABLE class_names (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
);
INSERT INTO class_names VALUES(1,'(shared overhead: headers and maps)');
INSERT INTO class_names VALUES(2,'(shared overhead: markers and checksums)');
INSERT INTO class_names VALUES(3,'(shared overhead: padding)');
INSERT INTO class_names VALUES(4,'app.Main');
INSERT INTO class_names VALUES(5,'app.Extra');
CREATE TABLE class_sizes (
  breakdown_id INTEGER NOT NULL REFERENCES breakdowns,
  name_id INTEGER NOT NULL REFERENCES class_names,
  exclusive INTEGER,  -- NULL if the class is gone
  shared INTEGER,
  PRIMARY KEY (breakdown_id, name_id)
) WITHOUT ROWID;
INSERT INTO class_sizes VALUES(1,1,0,188);
INSERT INTO class_sizes VALUES(1,2,0,91);
INSERT INTO class_sizes VALUES(1,3,0,1);
INSERT INTO class_sizes VALUES(1,4,80,0);
INSERT INTO class_sizes VALUES(2,3,NULL,NULL);
INSERT INTO class_sizes VALUES(2,4,52,14);
INSERT INTO class_sizes VALUES(2,5,53,14);
CREATE TABLE acceptances (
  commit_hash TEXT NOT NULL,
  benchmark TEXT NOT NULL,  -- '' for all
  metric TEXT NOT NULL,  -- '' for all
  note TEXT NOT NULL,
  time INTEGER NOT NULL,
  PRIMARY KEY (commit_hash, benchmark, metric)
) WITHOUT ROWID;
INSERT INTO acceptances VALUES('4fae2e025028df4ba8ba92329de5b4bfdad008e4','App','cpu_time','A new feature',1798602499);
INSERT INTO acceptances VALUES('4fae2e025028df4ba8ba92329de5b4bfdad008e4','App','dex_size','A new feature',1798602499);
CREATE INDEX parents_by_parent ON parents (parent);
CREATE INDEX runs_by_commit ON runs (commit_hash);
CREATE INDEX results_with_breakdown ON results (benchmark, id) WHERE breakdown_id IS NOT NULL;
CREATE INDEX points_by_result ON points (result_id);
CREATE VIEW samples AS
  SELECT commit_hash, position, series.benchmark, series.toolchain, series.machine, metric, unit,
         can_be_baseline, run_id, sample.key AS iteration, sample.value AS value
  FROM points
  JOIN series ON series.id = series_id
  JOIN results ON results.id = result_id
  JOIN runs ON runs.id = run_id, json_each(points.samples) AS sample;
COMMIT;
PRAGMA user_version = 1;
PRAGMA application_id = 1685613666;
