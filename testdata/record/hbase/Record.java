import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.*;
import org.apache.hadoop.hbase.client.*;
import org.apache.hadoop.hbase.coprocessor.*;
import org.apache.hadoop.hbase.master.HMaster;
import org.apache.hadoop.hbase.master.procedure.*;
import org.apache.hadoop.hbase.procedure2.*;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.Threads;
import org.apache.hadoop.hbase.util.VersionInfo;
import org.apache.log4j.*;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Runs a master and a region server on loopback, and logs each scenario at INFO and at TRACE. */
public class Record {
  static HMaster master;
  static Admin admin;
  static String out;
  static volatile boolean hang;

  public static void main(String[] args) {
    try {
      out = args[1];
      start(args[0]);
      scenario("success", Record::success);
      scenario("rollback", Record::rollback);
      scenario("stuck", Record::stuck);
      Runtime.getRuntime().halt(0);
    } catch (Throwable e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  static void success() throws Exception {
    admin.createTable(table("trips"), new byte[][] {Bytes.toBytes("m")});
    admin.splitRegionAsync(region("trips").getRegionName(), Bytes.toBytes("f")).get();
  }

  /** A split that fails and cannot undo one of its steps, and a child that fails its root. */
  static void rollback() throws Exception {
    Faults.splitFails = true;
    try {
      admin.splitRegionAsync(region("trips").getRegionName(), Bytes.toBytes("c")).get();
    } catch (java.util.concurrent.ExecutionException expected) {
      // The log tells it.
    }
    ProcedureExecutor<MasterProcedureEnv> executor = master.getMasterProcedureExecutor();
    long pid = executor.submitProcedure(new ExportProcedure());
    while (!executor.isFinished(pid)) {
      Threads.sleep(50);
    }
  }

  /** Each way to be stuck, all at once. */
  static void stuck() throws Exception {
    hang = true;
    admin.createTableAsync(table("opening"));
    admin.createTableAsync(table("blocked"));
    admin.createTableAsync(table("retrying"));
    Threads.sleep(2000);
    // This waits for the lock of the region that never opens.
    master.getLockManager().remoteLocks().requestRegionsLock(
        new RegionInfo[] {region("opening")}, "repair", null);
    master.getMasterProcedureExecutor().submitProcedure(new ExportProcedure());
    Threads.sleep(33_000);
  }

  /** Injects faults through the hooks that HBase gives coprocessors. */
  public static class Faults implements MasterCoprocessor, MasterObserver {
    static volatile boolean splitFails;

    public Optional<MasterObserver> getMasterObserver() {
      return Optional.of(this);
    }

    public void preSplitRegionBeforeMETAAction(ObserverContext<MasterCoprocessorEnvironment> c,
        byte[] key, List<Mutation> edits) throws IOException {
      if (splitFails) {
        throw new IOException("index table is offline");
      }
    }

    public void postRollBackSplitRegionAction(ObserverContext<MasterCoprocessorEnvironment> c) throws IOException {
      throw new IOException("cannot restore the index");
    }

    public void postCompletedCreateTableAction(ObserverContext<MasterCoprocessorEnvironment> c,
        TableDescriptor table, RegionInfo[] regions) throws IOException {
      switch (table.getTableName().getNameAsString()) {
        case "blocked" -> Threads.sleep(600_000);
        case "retrying" -> throw new IOException("policy server is unavailable");
        default -> { }
      }
    }
  }

  public static class SlowOpen implements RegionCoprocessor, RegionObserver {
    public Optional<RegionObserver> getRegionObserver() {
      return Optional.of(this);
    }

    public void preOpen(ObserverContext<RegionCoprocessorEnvironment> c) {
      if (c.getEnvironment().getRegionInfo().getTable().getNameAsString().equals("opening")) {
        Threads.sleep(600_000);
      }
    }
  }

  /** No stock child fails its parent, so these two stand in for a plugin's procedures. */
  public static class ExportProcedure extends Procedure<MasterProcedureEnv> implements TableProcedureInterface {
    @SuppressWarnings("unchecked")
    protected Procedure<MasterProcedureEnv>[] execute(MasterProcedureEnv env) {
      return new Procedure[] {new CopyProcedure(false), new CopyProcedure(true)};
    }

    protected void rollback(MasterProcedureEnv env) throws IOException {
      if (hang) {
        Threads.sleep(5000);
        throw new IOException("cannot delete the partial copy");
      }
    }

    protected boolean abort(MasterProcedureEnv env) { return false; }
    protected void serializeStateData(ProcedureStateSerializer s) {}
    protected void deserializeStateData(ProcedureStateSerializer s) {}
    public TableName getTableName() { return TableName.valueOf("trips"); }
    public TableOperationType getTableOperationType() { return TableOperationType.READ; }
  }

  public static class CopyProcedure extends ExportProcedure {
    boolean fails;

    public CopyProcedure() {}
    CopyProcedure(boolean fails) { this.fails = fails; }

    protected Procedure<MasterProcedureEnv>[] execute(MasterProcedureEnv env) {
      if (fails) {
        Threads.sleep(200);
        setFailure("export-copy", new IOException("No space left on device"));
      }
      return null;
    }
  }

  static TableDescriptor table(String name) {
    return TableDescriptorBuilder.newBuilder(TableName.valueOf(name))
        .setColumnFamily(ColumnFamilyDescriptorBuilder.of("d")).build();
  }

  static RegionInfo region(String table) {
    return master.getAssignmentManager().getRegionStates().getRegionsOfTable(TableName.valueOf(table))
        .stream().filter(r -> r.getStartKey().length == 0).findFirst().get();
  }

  static void start(String work) throws Exception {
    Logger.getRootLogger().removeAllAppenders();
    Logger.getRootLogger().setLevel(Level.OFF);
    ServerCnxnFactory zookeeper = ServerCnxnFactory.createFactory(new InetSocketAddress("127.0.0.1", 0), 100);
    zookeeper.startup(new ZooKeeperServer(new File(work, "zk"), new File(work, "zk"), 2000));

    Configuration conf = HBaseConfiguration.create();
    conf.set("hbase.tmp.dir", work);
    conf.set("hbase.zookeeper.quorum", "127.0.0.1");
    conf.setInt("hbase.zookeeper.property.clientPort", zookeeper.getLocalPort());
    for (String role : List.of("master", "regionserver")) {
      conf.set("hbase." + role + ".ipc.address", "127.0.0.1");
      conf.setInt("hbase." + role + ".port", 0);
      conf.setInt("hbase." + role + ".info.port", -1);
    }
    conf.set("hbase.master.hostname", "localhost");
    conf.set("hbase.unsafe.regionserver.hostname", "localhost");
    conf.setBoolean("hbase.unsafe.stream.capability.enforce", false);
    conf.set("hbase.wal.provider", "filesystem");
    conf.set("hbase.coprocessor.master.classes", Faults.class.getName());
    conf.set("hbase.coprocessor.region.classes", SlowOpen.class.getName());
    conf.setInt("hbase.metrics.rit.stuck.warning.threshold", 10_000);
    conf.setInt("hbase.assignment.rit.chore.interval.msec", 10_000);
    LocalHBaseCluster cluster = new LocalHBaseCluster(conf, 1, 1);
    cluster.startup();
    while (cluster.getActiveMaster() == null || !cluster.getActiveMaster().isInitialized()) {
      Threads.sleep(100);
    }
    master = cluster.getActiveMaster();
    admin = master.getConnection().getAdmin();
  }

  interface Scenario {
    void run() throws Exception;
  }

  /** Logs what procedures and assignment write; the rest would only add size. */
  static void scenario(String name, Scenario scenario) throws Exception {
    for (Level level : List.of(Level.INFO, Level.TRACE)) {
      FileAppender file = new FileAppender(new PatternLayout("%d{ISO8601} %-5p [%t] %c{2}: %m%n"),
          out + "/" + name + "." + level.toString().toLowerCase() + ".log", false);
      file.setThreshold(level);
      Logger.getRootLogger().addAppender(file);
    }
    for (String logger : List.of("procedure2", "master.procedure", "master.assignment", "master.locking")) {
      Logger.getLogger("org.apache.hadoop.hbase." + logger).setLevel(Level.TRACE);
    }
    Logger.getLogger(VersionInfo.class).setLevel(Level.INFO);
    Logger.getLogger(VersionInfo.class).info("HBase " + VersionInfo.getVersion());
    scenario.run();
    Threads.sleep(500);
    Logger.getRootLogger().removeAllAppenders();
  }
}
