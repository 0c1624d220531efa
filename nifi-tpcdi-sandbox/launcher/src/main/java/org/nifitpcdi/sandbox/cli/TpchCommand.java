package org.nifitpcdi.sandbox.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.sample.tpch.TpchSample;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.database.Database;
import org.nifitpcdi.sandbox.flow.FlowDefinition;
import org.nifitpcdi.sandbox.flow.SandboxParameter;
import org.nifitpcdi.sandbox.tpch.TpchLoad;
import org.nifitpcdi.sandbox.tpch.TpchLoad.Approach;
import org.nifitpcdi.sandbox.tpch.TpchLoad.Schema;
import org.nifitpcdi.sandbox.tpch.TpchLoad.Star;
import org.nifitpcdi.sandbox.tpch.TpchSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = TpchLoad.WORKLOAD,
        sortOptions = false,
        sortSynopsis = false,
        description = "Builds a star schema in Parquet and PostgreSQL from TPC-H in MySQL.")
final class TpchCommand implements Callable<Integer>, Workload {
    @Option(
            names = "--scale",
            paramLabel = "N",
            description = "The scale factor of the sample data in the embedded MySQL. Default: "
                    + TpchSample.DEFAULT_SCALE + ".")
    @Nullable
    Double scale;

    @Option(
            names = "--source-url",
            paramLabel = "URL",
            description = "The MySQL database with the TPC-H tables, as jdbc:mysql://HOST:PORT/DATABASE?user=USER. "
                    + "The password is best given in MYSQL_PWD. Default: sample data in an embedded MySQL.")
    @Nullable
    String sourceUrl;

    @Option(
            names = "--approach",
            paramLabel = "join|lookup|sql",
            description =
                    "Where line items meet their orders: JoinRecordBatches, LookupRecord or MySQL. Default: join.")
    Approach approach = Approach.JOIN;

    @Option(names = "--schema", paramLabel = "full|minimal", description = "The star's columns. Default: full.")
    Schema schema = Schema.FULL;

    @Option(
            names = "--range-width",
            paramLabel = "N",
            description =
                    "How many key values make a page and a Parquet file. Default: " + Star.DEFAULT_RANGE_WIDTH + ".")
    long rangeWidth = Star.DEFAULT_RANGE_WIDTH;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Gets a folder of Parquet files per table. Default: parquet/ in the work directory.")
    @Nullable
    Path out;

    @Option(names = "--no-parquet", description = "Writes no Parquet files.")
    boolean noParquet;

    @Option(names = "--no-postgresql", description = "Loads no PostgreSQL tables.")
    boolean noPostgresql;

    @Mixin
    FlowOptions flowOptions = new FlowOptions();

    @Mixin
    SandboxOptions options = new SandboxOptions();

    private @Nullable TpchSource given;

    @Override
    public Integer call() throws IOException, InterruptedException {
        requireValidSource();
        requireValidOutputs();
        if (sourceUrl != null) {
            given = TpchSource.given(Database.reachableSource(sourceUrl, System.getenv()));
        }
        FlowDefinition flow = FlowDefinition.read(options.flows().resolve(TpchLoad.WORKLOAD + ".json"));
        return new FlowRun(flow, this, flowOptions).execute(options.workDir);
    }

    @Override
    public String description() {
        String shape = ("the " + schema + " star by " + approach).toLowerCase(Locale.ROOT);
        return shape + " from " + (given == null ? TpchSource.sampleName(scale()) : given.name())
                + ", in ranges of " + rangeWidth + " keys,"
                + (noParquet ? "" : " into " + (out == null ? "Parquet" : absolute(out)))
                + (noParquet || noPostgresql ? "" : " and");
    }

    /** The tables, and the total. */
    @Override
    public int phases() {
        return schema == Schema.FULL ? 6 : 4;
    }

    @Override
    public Map<SandboxParameter, String> prepare(Sandbox sandbox) throws IOException, InterruptedException {
        TpchSource source = given == null ? sample(sandbox) : given;
        Star star = new Star(schema, rangeWidth);
        return new TpchLoad(source, approach, star, parquet(sandbox), sandbox.database(), flowOptions.replace)
                .parameters();
    }

    @Override
    public String footnote(Sandbox sandbox) {
        if (noParquet) {
            return TpchSource.FAIR_USE;
        }
        String where = out == null && options.workDir == null
                ? "The Parquet files go with the temporary work directory. To keep them, give --out DIR."
                : "The Parquet files are in " + parquet(sandbox);
        return where + "\n\n" + TpchSource.FAIR_USE;
    }

    @Override
    public boolean loadsPostgresql() {
        return !noPostgresql;
    }

    @Override
    public boolean isIncremental() {
        return true;
    }

    private double scale() {
        return requireNonNullElse(scale, TpchSample.DEFAULT_SCALE);
    }

    private @Nullable Path parquet(Sandbox sandbox) {
        return noParquet
                ? null
                : absolute(requireNonNullElse(out, sandbox.workDir().parquet()));
    }

    private TpchSource sample(Sandbox sandbox) throws IOException, InterruptedException {
        System.out.println("Starting MySQL with " + TpchSource.sampleName(scale()));
        TpchSource source = TpchSource.sample(
                sandbox.startMysql(TpchSource.SERVER_OPTION), scale(), new PercentLines("Filling MySQL"));
        sandbox.publishSource(source.database());
        return source;
    }

    private void requireValidSource() {
        if (scale != null && sourceUrl != null) {
            throw new SandboxException("--scale shapes the sample data, so it cannot go with --source-url");
        }
        if (!(scale() >= TpchSample.MIN_SCALE && scale() <= TpchSample.MAX_SCALE)) {
            throw new SandboxException("Invalid --scale " + scale + ": it must be from " + TpchSample.MIN_SCALE + " to "
                    + (int) TpchSample.MAX_SCALE);
        }
        if (rangeWidth < 2 || rangeWidth > 999_999_999) {
            throw new SandboxException("Invalid --range-width " + rangeWidth + ": it must be from 2 to 999999999");
        }
    }

    private void requireValidOutputs() {
        if (noParquet && noPostgresql) {
            throw new SandboxException("--no-parquet and --no-postgresql together leave nothing to write");
        }
        if (noParquet && out != null) {
            throw new SandboxException("--out cannot go with --no-parquet");
        }
        if (noPostgresql && flowOptions.jdbcUrl != null) {
            throw new SandboxException("--jdbc-url cannot go with --no-postgresql");
        }
        if (out != null && Files.exists(out) && !Files.isDirectory(out)) {
            throw new SandboxException("Invalid --out " + out + ": it is not a directory");
        }
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
