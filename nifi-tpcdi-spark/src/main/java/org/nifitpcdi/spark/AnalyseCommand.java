package org.nifitpcdi.spark;

import static org.nifitpcdi.spark.Comparison.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.cli.Main;
import org.nifitpcdi.sandbox.cli.Sandbox;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.database.Vendor;
import org.nifitpcdi.sandbox.tpch.TpchSource;
import org.nifitpcdi.sandbox.workdir.WorkDir;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Finds the star and its source, starts the engines and reports. */
@Command(
        name = "./run analyse",
        sortOptions = false,
        sortSynopsis = false,
        description = "Runs one query on MySQL's TPC-H tables and on the Parquet star in Spark SQL, checks that the "
                + "answers are equal, and times both.")
public final class AnalyseCommand implements Callable<Integer> {
    private static final int MAX_RUNS = 1000;

    @Option(
            names = "--work-dir",
            paramLabel = "DIR",
            description = "That of ./run tpch, with its MySQL and its Parquet files. Default: a temporary directory.")
    @Nullable
    Path workDir;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The star that ./run tpch wrote; it is only read. Default: parquet/ in the work directory.")
    @Nullable
    Path out;

    @Option(
            names = "--source-url",
            paramLabel = "URL",
            description = "The MySQL database with the TPC-H tables, as jdbc:mysql://HOST:PORT/DATABASE?user=USER. "
                    + "The password is best given in MYSQL_PWD. Default: the star's sample data in an embedded MySQL.")
    @Nullable
    String sourceUrl;

    @Option(
            names = "--master",
            paramLabel = "URL",
            description = "Spark's master, such as spark://HOST:7077. Default: " + Spark.ALL_LOCAL_CORES + ".")
    String master = Spark.ALL_LOCAL_CORES;

    @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A setting of Spark. May be repeated.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--runs", paramLabel = "N", description = "How many warm runs follow the cold one. Default: 3.")
    int runs = 3;

    @Option(names = "--csv", paramLabel = "FILE", description = "Writes the whole answer to this new file.")
    @Nullable
    Path csv;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        Main.runAndExit(new AnalyseCommand(), args);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (runs < 1 || runs > MAX_RUNS) {
            throw new SandboxException("Invalid --runs " + runs + ": it must be from 1 to " + MAX_RUNS);
        }
        if (csv != null && (Files.exists(csv) || !Files.isDirectory(csv.resolveSibling(".")))) {
            throw new SandboxException("Invalid --csv " + csv + ": it must be a new file in a directory that exists");
        }
        if (master.matches("(?is).*(@|password).*")) {
            throw new SandboxException("Invalid --master: it is printed and logged, so it cannot hold credentials");
        }
        Database given =
                sourceUrl == null ? null : Database.parse(Vendor.MYSQL, "--source-url", sourceUrl, System.getenv());
        StarFolder star = StarFolder.open(starPath().toAbsolutePath().normalize());
        if (given != null) {
            given.requireReachable();
        } else if (star.sampleScale().isEmpty()) {
            throw new SandboxException(
                    "Give --source-url, since the star is not of sample data. " + star.description());
        }
        System.out.println("Reading " + star.path() + "\n" + star.description());
        return Sandbox.run(workDir, sandbox -> analyse(star, given == null ? sample(sandbox, star) : given, sandbox));
    }

    private Path starPath() {
        if (out != null) {
            return out;
        }
        if (workDir != null) {
            return new WorkDir(workDir).parquet();
        }
        throw new SandboxException("Give the --work-dir or the --out of an earlier ./run tpch");
    }

    /** The pool holds scale factor 1 whole, and starts empty so that the first run is cold. */
    private static Database sample(Sandbox sandbox, StarFolder star) throws IOException, InterruptedException {
        System.out.println("Starting MySQL in " + sandbox.workDir().path());
        Database server = sandbox.startMysql(
                TpchSource.SERVER_OPTION, "--innodb-buffer-pool-size=2G", "--innodb-buffer-pool-load-at-startup=OFF");
        return TpchSource.sample(
                        server,
                        star.sampleScale().orElseThrow(),
                        percent -> System.out.println("Filling MySQL: " + percent + "%"))
                .database();
    }

    private int analyse(StarFolder star, Database source, Sandbox sandbox) throws IOException, InterruptedException {
        System.out.println("Starting Spark on " + master);
        long start = System.nanoTime();
        try (Spark spark = Spark.start(master, settings, sandbox.workDir())) {
            double startSeconds = Comparison.secondsSince(start);
            System.out.println("Running the query " + (runs + 1) + " times on each");
            Comparison comparison = Comparison.run(
                    new MySqlEngine(source),
                    new SparkEngine(spark.session(), star),
                    runs,
                    round -> System.out.println(round.name() + ": MySQL " + format(round.mysql()) + " s, Spark "
                            + format(round.spark()) + " s"));
            report(comparison, startSeconds);
        }
        return ExitCode.OK;
    }

    private void report(Comparison comparison, double startSeconds) throws IOException {
        Answer answer = comparison.answer();
        System.out.println(String.join(
                "\n\n",
                "\n" + answer.head(),
                "The answers are equal in every run: " + answer.rows().size() + " rows, digit for digit.",
                comparison.table(),
                "Cold is each engine's first run in this command. It leaves out Spark's start (" + format(startSeconds)
                        + " s), and empties\nneither the operating system's file cache nor that of a server that was "
                        + "already running.",
                TpchSource.FAIR_USE));
        if (csv != null) {
            answer.writeCsv(csv);
        }
    }
}
