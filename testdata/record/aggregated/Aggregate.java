import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationAccessType;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogKey;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogValue;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileControllerContext;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.tfile.LogAggregationTFileController;

/** Packs an AM's log folder with Hadoop's own writers. Arguments: that folder, and where to write. */
public class Aggregate {
  static final ContainerId AM = ContainerId.fromString("container_1797657394405_17405_01_000001");
  static final ContainerId TASK = ContainerId.fromString("container_1797657394405_17405_01_000002");
  static final ApplicationId APP = AM.getApplicationAttemptId().getApplicationId();
  static final NodeId NODE = NodeId.newInstance("worker01.example.net", 8041);
  static final String USER = "hive";

  public static void main(String[] args) throws Exception {
    Path out = Path.of(args[1]);
    List<Path> all;
    try (var files = Files.list(Path.of(args[0]))) {
      all = files.sorted().toList();
    }
    // Uncompressed files leave out the DAG's log, to stay small.
    List<Path> small = List.of(all.get(0), all.get(2));
    write(new LogAggregationTFileController(), "gz", List.of(all), out.resolve("tfile-gz"));
    write(new LogAggregationTFileController(), "none", List.of(small), out.resolve("tfile-none"));
    write(new LogAggregationIndexedFileController(), "gz", List.of(all), out.resolve("ifile-gz"));
    write(new LogAggregationIndexedFileController(), "none", List.of(small), out.resolve("ifile-none"));
    write(new LogAggregationIndexedFileController(), "gz",
        List.of(all.subList(0, 1), all.subList(1, all.size())), out.resolve("ifile-rolling"));
  }

  /** Uploads each list of files in turn, as a NodeManager does, the last with a second container. */
  static void write(LogAggregationFileController writer, String codec, List<List<Path>> uploads, Path out)
      throws Exception {
    Path remote = Files.createTempDirectory("remote");
    Configuration conf = new Configuration();
    conf.set("fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem");
    conf.set("fs.AbstractFileSystem.file.impl", "org.apache.hadoop.fs.local.RawLocalFs");
    conf.set("yarn.nodemanager.remote-app-log-dir", remote.toString());
    conf.set("yarn.nodemanager.log-aggregation.compression-type", codec);
    writer.initialize(conf, writer instanceof LogAggregationTFileController ? "TFile" : "IFile");
    UserGroupInformation user = UserGroupInformation.createRemoteUser(USER);
    var file = writer.getRemoteNodeLogFileForApp(APP, USER, NODE);
    Path folder = Files.createDirectories(Path.of(file.getParent().toUri().getPath()));
    var context = new LogAggregationFileControllerContext(file, file.suffix(".tmp"), uploads.size() > 1,
        3600, APP, Map.of(ApplicationAccessType.VIEW_APP, USER), NODE, user);

    for (List<Path> upload : uploads) {
      Path local = Files.createTempDirectory("local");
      Path am = Files.createDirectories(local.resolve(APP + "/" + AM));
      for (Path log : upload) {
        Files.copy(log, am.resolve(log.getFileName()));
      }
      if (upload == uploads.get(uploads.size() - 1)) {
        Path task = Files.createDirectories(local.resolve(APP + "/" + TASK));
        Files.writeString(task.resolve("stdout"), "");
        Files.writeString(task.resolve("stderr"), "no newline at the end");
      }
      writer.initializeWriter(context);
      for (ContainerId container : List.of(TASK, AM)) {
        writer.write(new LogKey(container), new LogValue(List.of(local.toString()), container, USER));
      }
      context.setUploadedLogsInThisCycle(true);
      if (writer instanceof LogAggregationTFileController) {
        writer.closeWriter();
      }
      writer.postWrite(context);
      writer.closeWriter();
    }
    try (var files = Files.list(folder)) {
      Files.write(out, Files.readAllBytes(files.findFirst().orElseThrow()));
    }
  }
}
