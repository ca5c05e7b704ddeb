# The classes of every engine, tried in this order. See causes.go for the fields.
classes:
  - class: container-memory
    match: [beyond physical memory, beyond virtual memory, "beyond the 'physical' memory", "beyond the 'virtual' memory", exit code is 137, exit code 137, exitCode=137, exitCode=-104, exitCode=-103, OOMKilled, insufficient memory for the Java Runtime]
    is:
      - "Container [pid=21877,containerID=container_1_2_01_000003] is running beyond physical memory limits. Current usage: 1.1 GB of 1 GB physical memory used"
      - "Container [pid=7,containerID=container_1_2_01_000003] is running 5472256B beyond the 'PHYSICAL' memory limit."
      - Container killed on request. Exit code is 137
    not:
      - Container killed on request. Exit code is 143
      - "java.lang.OutOfMemoryError: Java heap space"

  - class: threads
    match: [unable to create new native thread, unable to create native thread, Too many open files]
    is: ["java.lang.OutOfMemoryError: unable to create new native thread", "java.net.SocketException: Too many open files"]
    not: ["java.lang.OutOfMemoryError: Java heap space"]

  - class: jvm-options
    match: [Invalid maximum heap size, Invalid initial heap size, Unrecognized VM option, Could not create the Java Virtual Machine, "Unrecognized option: -"]
    is: ["Invalid maximum heap size: -Xmx1gb", "Unrecognized VM option 'UseConcMarkSweepGC'"]
    not: ["java.lang.OutOfMemoryError: Java heap space"]

  - class: heap
    match: [OutOfMemoryError, MapJoinMemoryExhaustion, Could not reserve enough space]
    anywhere: true
    is:
      - "java.lang.OutOfMemoryError: Java heap space"
      - "org.apache.tez.runtime.library.common.shuffle.orderedgrouped.Shuffle$ShuffleError: error in shuffle in Fetcher <- java.lang.OutOfMemoryError: GC overhead limit exceeded"
    not: ["java.io.IOException: heap dump folder is missing"]

  - class: counter-limit
    match: [LimitExceededException, Too many counter, Counters limit exceeded]
    unless: [FSLimitException]
    is: ["org.apache.tez.common.counters.LimitExceededException: Too many counters: 1201 max=1200", "Counters limit exceeded: Too many counter groups: 501 max=500"]
    not: ["org.apache.hadoop.hdfs.protocol.DSQuotaExceededException: The DiskSpace quota of /tmp is exceeded"]

  - class: classpath
    match: [ClassNotFoundException, NoClassDefFoundError, NoSuchMethodError, NoSuchFieldError, AbstractMethodError, IncompatibleClassChangeError, UnsupportedClassVersionError, UnsatisfiedLinkError, LinkageError, VerifyError, IllegalAccessError, Could not find or load main class, Unable to find class, No FileSystem for scheme]
    is:
      - "java.lang.ClassNotFoundException: net.example.lake.LedgerInputFormat"
      - "Error: Could not find or load main class org.apache.hadoop.mapreduce.v2.app.MRAppMaster"
    not: ["java.lang.ClassCastException: org.apache.hadoop.io.Text cannot be cast to org.apache.hadoop.io.IntWritable", "java.io.FileNotFoundException: /lib/udf.jar"]

  - class: kerberos-or-token
    match: [GSSException, GSS initiate failed, Kerberos, KrbException, InvalidToken, "can't be found in cache", token is expired, token has expired, ExpiredToken, Client cannot authenticate via, SaslException, Failed to renew token]
    anywhere: true
    outside: true
    is:
      - "org.apache.hadoop.security.AccessControlException: Client cannot authenticate via:[TOKEN, KERBEROS]"
      - "org.apache.hadoop.ipc.RemoteException(org.apache.hadoop.security.token.SecretManager$InvalidToken): token (HDFS_DELEGATION_TOKEN token 12 for hive) can't be found in cache"
    not: ["com.fasterxml.jackson.core.JsonParseException: Unrecognized token 'x'"]

  - class: permission
    match: [AccessControlException, Permission denied, AccessDenied, Access Denied, AuthorizationException, is not allowed to impersonate, "Status Code: 403"]
    outside: true
    is: ['org.apache.hadoop.security.AccessControlException: Permission denied: user=hive, access=WRITE, inode="/warehouse"']
    not: ["java.net.ConnectException: Connection refused"]

  - class: quota-or-disk
    match: [QuotaExceededException, No space left on device, Disk quota exceeded, DiskErrorException, DiskOutOfSpace, Could not find any valid local directory, could only be replicated to 0, could only be written to 0, Read-only file system, Input/output error, FSLimitException, local-dirs are bad]
    anywhere: true
    outside: true
    is: ["java.io.IOException: No space left on device", "org.apache.hadoop.hdfs.protocol.NSQuotaExceededException: The NameSpace quota of directory /tmp is exceeded"]
    not: ["java.lang.OutOfMemoryError: Java heap space"]

  - class: preemption
    match: [preempted, exitCode=-102]
    outside: true
    is: [Container preempted externally. Container preempted by scheduler]
    not: [Container killed by the ApplicationMaster.]

  - class: lost-node
    match: ["*lost* node", failed. Node failed, failed. Node blacklisted, unusable node, exitCode=-100]
    unless: [exitCode=-1000]
    outside: true
    is: [Container released on a *lost* node, "Node worker-01:45454 failed. Node failed"]
    not: ["org.apache.hadoop.hdfs.BlockMissingException: No live nodes contain current block", "Container failed, exitCode=-1000"]

  - class: shuffle
    match: [ShuffleError, error in shuffle, too many output errors, too many fetch, Shuffle failed with, MAX_FAILED_UNIQUE_FETCHES, FetcherReadTimeoutException, Fetch failure]
    anywhere: true
    outside: true
    is:
      - "org.apache.tez.runtime.library.common.shuffle.orderedgrouped.Shuffle$ShuffleError: error in shuffle in Fetcher <- java.net.SocketTimeoutException: Read timed out"
      - attempt_1_2_1_01_000001_0 being failed for too many output errors
    not: ["java.lang.IllegalStateException: ShuffleVertexManager needs a bipartite source"]

  - class: missing-file
    match: [FileNotFoundException, NoSuchFileException, Input path does not exist, File does not exist, No such file or directory, BlockMissingException, Could not obtain block, NoSuchKey, No lease on]
    outside: true
    is:
      - "java.io.FileNotFoundException: File hdfs://nameservice1/warehouse/returns does not exist."
      - "java.io.IOException: Could not obtain block: blk_1_2 file=/warehouse/sales/part-0"
    not: ["java.lang.ClassNotFoundException: net.example.Udf", "java.io.FileNotFoundException: /data/spill.out (Permission denied)"]

  - class: timeout
    match: [TimeoutException, timed out, appears to make no progress, timeout interval expired, failed to report status, "taskTimedOut: true", "taskStuck: true"]
    outside: true
    is: ["java.net.SocketTimeoutException: Read timed out", "AttemptID:attempt_1_2_1_00_000000_0 Timed out after 300 secs"]
    not: ["java.lang.IllegalArgumentException: timeout value is negative"]

  - class: network
    match: [ConnectException, UnknownHostException, NoRouteToHostException, Connection refused, Connection reset, UnresolvedAddressException]
    outside: true
    is: ["java.net.ConnectException: Connection refused", "java.net.UnknownHostException: nameservice1"]
    not: ["java.net.SocketTimeoutException: connect timed out"]

advice:
  container-memory:
    task: The process outgrew its container. Raise the container's size, and keep the heap at about 80% of it.
  jvm-options:
    task: The JVM refused to start. Mend the Java options that the job gives it.
  threads:
    task: The host ran out of threads or file handles. Look for a leak, or raise the user's ulimit.
  heap:
    task: The task ran out of heap. Give it more, or look for a skewed key or an oversized join.
    master: The master ran out of heap, so task memory will not help. Give the master more.
  counter-limit:
    task: The job made too many counters. Raise the limit, or count less.
  classpath:
    task: A class is missing or in two versions where the task ran. Ship the jar with the job, and look for a conflicting one.
    master: A class is missing or in two versions on the master's classpath. Ship the jar with the job, and look for a conflicting one.
  kerberos-or-token:
    task: A ticket or a delegation token is missing or expired. Log in again, and check that tokens are fetched and renewed for every file system.
  permission:
    task: The job's user lacks access. Check the owner, mode and policies of the path that is named.
  quota-or-disk:
    task: A disk or a quota is full. Free space on that host or path, or raise the quota.
  preemption:
    task: The scheduler took the container back for another queue. Use a queue with guaranteed capacity, or a quieter time.
  lost-node:
    task: The node went away under the job. Check its daemon's log, and rerun.
  shuffle:
    task: Output could not be fetched. Suspect the host that serves it, its NodeManager and disks, not the one that reads.
  missing-file:
    task: A file or block was not there when it was read. Check that the path exists, and that nothing rewrote it during the run.
  timeout:
    task: Something did not answer in time. Look for long GC pauses or a slow service before raising the timeout.
  network:
    task: A service could not be reached. Check that the address resolves, and that the service is up.
  engine-bug:
    task: The engine itself went wrong, not the job. A rerun may pass; look for a known issue, or report it.
  user-code-or-data:
    task: The job's own code threw, often on a bad row. Start at the frame shown; more memory or retries will not help.
    master: Code that the job plugs into the master threw, so no task's settings matter. Start at the frame shown.
  user-kill:
    task: Nothing failed; the job was stopped on request. If nobody meant to, look for a client's timeout or a lost session.
  unknown:
    task: The input reports the failure but not its cause. The log of the process that failed has it.
