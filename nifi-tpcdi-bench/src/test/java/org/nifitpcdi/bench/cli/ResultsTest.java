package org.nifitpcdi.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nifitpcdi.bench.measure.Baseline;
import org.nifitpcdi.bench.measure.Outcome;
import org.nifitpcdi.bench.measure.Round;
import org.nifitpcdi.bench.measure.Rows;
import org.nifitpcdi.bench.measure.Trial;
import org.nifitpcdi.sandbox.Json;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class ResultsTest {
    private static final Rows ROWS = new Rows(1, 1);

    @Test
    void newResultsReplaceOnlyThoseOfTheirBenchmarkAndDatabase(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(
                folder.resolve("results.json"),
                Json.format(results(
                        entry("vault", "mysql", 1), entry("vault", "postgresql", 2), entry("hash", "none", 3))));

        Results all =
                Json.read(file, Results.class).updatedBy(results(entry("vault", "mysql", 4)), List.of("hash", "vault"));

        assertThat(all)
                .isEqualTo(
                        results(entry("hash", "none", 3), entry("vault", "postgresql", 2), entry("vault", "mysql", 4)));
    }

    @Test
    void theChartsBarsLeaveTheLevelLineByTheLogarithmOfTheirRatio() throws Exception {
        String svg = Chart.of(
                results(entry("a", "none", 1), entry("b", "none", 100), entry("left out", "none", 5)),
                List.of("left out"));

        NodeList shapes = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)))
                .getElementsByTagName("rect");
        assertThat(shapes.getLength()).isEqualTo(3);
        Element tenth = (Element) shapes.item(1);
        Element tenfold = (Element) shapes.item(2);
        assertThat(tenfold.getAttribute("width")).isEqualTo(tenth.getAttribute("width"));
        assertThat(Integer.parseInt(tenth.getAttribute("x")) + Integer.parseInt(tenth.getAttribute("width")))
                .hasToString(tenfold.getAttribute("x"));
        assertThat(tenfold.getAttribute("fill")).isNotEqualTo(tenth.getAttribute("fill"));
    }

    private static Results results(Results.Entry... entries) {
        Results results = new Results(1, 1);
        results.results().addAll(List.of(entries));
        return results;
    }

    /** Its baseline takes ten seconds. */
    private static Results.Entry entry(String benchmark, String database, int seconds) throws Exception {
        Trial trial = new Trial("trial", 1, "ours", Baseline.atMostTimesAsLongAs(1.5, "theirs"));
        trial.compare(
                Round.ONLY,
                () -> new Outcome(Duration.ofSeconds(seconds), ROWS),
                () -> new Outcome(Duration.ofSeconds(10), ROWS));
        return new Results.Entry(benchmark, database, 1, trial.summary());
    }
}
