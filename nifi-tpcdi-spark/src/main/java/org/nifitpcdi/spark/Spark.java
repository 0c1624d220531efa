package org.nifitpcdi.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.workdir.WorkDir;
import org.slf4j.LoggerFactory;

/** A Spark session whose driver is this JVM. Its scratch files and its log are in the work directory. */
record Spark(SparkSession session, Path scratch) implements AutoCloseable {
    static final String ALL_LOCAL_CORES = "local[*]";

    private static final String LOOPBACK = "127.0.0.1";
    private static final Duration EXECUTOR_LIMIT = Duration.ofMinutes(2);

    /**
     * Returns once Spark can run a job.
     *
     * @param settings override those that are made here
     */
    static Spark start(String master, Map<String, String> settings, WorkDir workDir)
            throws IOException, InterruptedException {
        System.setProperty(
                "nifitpcdi.spark.log", workDir.logs().resolve("spark.log").toString());
        Path scratch = workDir.path().resolve("spark");
        // The command's exit cuts short the hooks with which Spark and its codecs would clear their temporary files.
        System.setProperty("java.io.tmpdir", Files.createDirectories(scratch).toString());
        SparkConf conf = new SparkConf()
                .setMaster(master)
                .setAppName("nifi-tpcdi analyse")
                .set("spark.ui.enabled", "false")
                .set("spark.local.dir", scratch.toString())
                .set("spark.sql.warehouse.dir", scratch.resolve("warehouse").toString())
                // LZ4, the default, unpacks its native library outside the scratch folder.
                .set("spark.io.compression.codec", "snappy")
                // An overflow is then an error, not NULL.
                .set("spark.sql.ansi.enabled", "true");
        boolean local = master.matches("local(\\[.*])?");
        if (local) {
            conf.set("spark.driver.bindAddress", LOOPBACK)
                    .set("spark.driver.host", LOOPBACK)
                    .set("spark.authenticate", "true");
        }
        settings.forEach(conf::set);
        String hint = local ? "" : ", which may be down, full or of another version";
        return attempt("Cannot start Spark on " + master + hint, () -> {
            Spark spark = new Spark(SparkSession.builder().config(conf).getOrCreate(), scratch);
            try {
                spark.awaitExecutor();
                return spark;
            } catch (Exception e) {
                spark.close();
                throw e;
            }
        });
    }

    /** Words any failure for the user. Scala throws checked exceptions that it does not declare. */
    static <T> T attempt(String failure, Callable<T> action) throws InterruptedException {
        try {
            return action.call();
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            LoggerFactory.getLogger(Spark.class).error(failure, e);
            throw new SandboxException(failure + ": " + firstLine(e), e);
        }
    }

    @Override
    public void close() throws IOException {
        session.stop();
        WorkDir.delete(scratch);
    }

    /** Spark itself would wait for ever on a cluster that has no room. */
    private void awaitExecutor() throws IOException, InterruptedException {
        SparkContext context = session.sparkContext();
        if (context.isLocal() || context.getConf().getBoolean("spark.dynamicAllocation.enabled", false)) {
            return;
        }
        Poll.until(EXECUTOR_LIMIT, () -> context.isStopped() || hasExecutor(context));
        if (!hasExecutor(context)) {
            throw new SandboxException("no executor has started");
        }
    }

    /** The driver is in the list too. */
    private static boolean hasExecutor(SparkContext context) {
        return context.statusTracker().getExecutorInfos().length > 1;
    }

    private static String firstLine(Exception e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse(e.toString());
    }
}
