package org.nifitpcdi.bench.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.nifitpcdi.bench.Bench;
import org.nifitpcdi.bench.Benchmark;
import org.nifitpcdi.bench.database.Postgresql;
import org.nifitpcdi.bench.measure.Trial;

/** The benchmarks that run on generated records of a {@link Shape}. */
public final class SheetBenchmarks {
    private static final int RECORDS = 1_000_000;
    private static final int COLUMNS = 12;
    private static final List<Shape> TINY = List.of(Shape.flowFiles(1_000, 1), Shape.flowFiles(300, 100));
    private static final List<Shape> VARIED = List.of(
            Shape.flowFiles(5, 10_000),
            Shape.oneFlowFile("200 columns", 5_000, 200),
            Shape.oneFlowFile("skewed keys", 50_000, Sheet.FEWEST_COLUMNS).withSkew(),
            Shape.oneFlowFile("stock reader", 50_000, Sheet.FEWEST_COLUMNS).withStockReader());
    private static final List<Shape> HUGE =
            List.of(Shape.oneFlowFile("one huge FlowFile", 5_000_000, Sheet.FEWEST_COLUMNS));
    private static final List<Work.Kind> ON_DATABASE = List.of(
            sheet -> new DatabaseWork(sheet).insert(),
            sheet -> new DatabaseWork(sheet).upsert(),
            sheet -> new DatabaseWork(sheet).lookup(),
            sheet -> new DatabaseWork(sheet).dimension(),
            sheet -> new DatabaseWork(sheet).vault());
    private static final List<Work.Kind> ON_RECORDS =
            List.of(sheet -> new RecordWork(sheet).hash(), sheet -> new RecordWork(sheet).join());
    private static final List<Work.Kind> ON_FORMATS = List.of(
            sheet -> new FormatWork(sheet).writeParquet(),
            sheet -> new FormatWork(sheet).readParquet(),
            sheet -> new FormatWork(sheet).readFixedWidth(),
            sheet -> new FormatWork(sheet).readXml());

    private SheetBenchmarks() {}

    @FunctionalInterface
    private interface Trials {
        List<Trial> run(Bench bench) throws IOException, InterruptedException;
    }

    private record Named(String name, boolean usesDatabase, Trials trials) implements Benchmark {
        @Override
        public List<Trial> run(Bench bench) throws IOException, InterruptedException {
            return trials.run(bench);
        }
    }

    /** Those that have targets of their own. */
    public static List<Benchmark> targeted() {
        return List.of(
                new Named("bulk", true, SheetBenchmarks::bulk),
                new Named("parquet", false, SheetBenchmarks::parquet),
                new Named("readers", false, SheetBenchmarks::readers));
    }

    /** Those that take every component through shapes of input, where it is to be no slower than stock NiFi. */
    public static List<Benchmark> broad() {
        return Stream.of(everyComponent("tiny", TINY), everyComponent("varied", VARIED), everyComponent("huge", HUGE))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Trial> bulk(Bench bench) throws IOException, InterruptedException {
        boolean postgresql = bench.server() instanceof Postgresql;
        Sheet sheet = usual(bench, RECORDS);
        List<Trial> trials =
                new ArrayList<>(List.of(new DatabaseWork(sheet).insert().measure(sheet, postgresql ? 3 : 2)));
        if (postgresql) {
            trials.add(new DatabaseWork(sheet).insertBesideCopy().measure(sheet, 1 / 1.5));
        }
        Sheet fewer = usual(bench, RECORDS / 2);
        trials.add(new DatabaseWork(fewer).upsert().measure(fewer, 3));
        return trials;
    }

    private static List<Trial> parquet(Bench bench) throws IOException, InterruptedException {
        Sheet sheet = usual(bench, RECORDS / 2);
        return List.of(
                new FormatWork(sheet).writeParquet().measure(sheet, 2),
                new FormatWork(sheet).readParquet().measure(sheet, 2));
    }

    private static List<Trial> readers(Bench bench) throws IOException, InterruptedException {
        Sheet sheet = usual(bench, RECORDS / 2);
        return List.of(
                new FormatWork(sheet).readFixedWidth().measure(sheet, 1),
                new FormatWork(sheet).readXml().measure(sheet, 2));
    }

    private static Sheet usual(Bench bench, int records) throws IOException {
        return new Sheet(bench, Shape.oneFlowFile(COLUMNS + " columns", records, COLUMNS));
    }

    private static List<Benchmark> everyComponent(String name, List<Shape> shapes) {
        return List.of(
                new Named(name, true, bench -> measure(bench, shapes, shape -> ON_DATABASE)),
                new Named(
                        name,
                        false,
                        bench -> measure(
                                bench,
                                shapes,
                                shape -> shape.skewed() || shape.stockReader()
                                        ? ON_RECORDS
                                        : Stream.concat(ON_RECORDS.stream(), ON_FORMATS.stream())
                                                .toList())));
    }

    private static List<Trial> measure(Bench bench, List<Shape> shapes, Function<Shape, List<Work.Kind>> kinds)
            throws IOException, InterruptedException {
        List<Trial> trials = new ArrayList<>();
        for (Shape shape : shapes) {
            Sheet sheet = new Sheet(bench, shape);
            for (Work.Kind kind : kinds.apply(shape)) {
                trials.add(kind.on(sheet).measure(sheet, 1));
            }
        }
        return trials;
    }
}
