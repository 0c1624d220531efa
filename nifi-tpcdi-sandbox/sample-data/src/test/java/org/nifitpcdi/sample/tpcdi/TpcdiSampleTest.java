package org.nifitpcdi.sample.tpcdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.nifitpcdi.sample.tpcdi.ParsedSample.BATCHES;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TpcdiSampleTest {
    @TempDir
    Path directory;

    @Test
    void sameSeedGivesSameBytesInAnyZoneAndLocale() throws IOException {
        Map<String, String> here = generate("here", 5);
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("ar-EG-u-nu-arab"));
            TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Apia"));
            assertThat(differences(here, generate("there", 5))).isEmpty();
        } finally {
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
        }
    }

    @Test
    void anotherSeedChangesTheDataButNotTheReferenceFiles() throws IOException {
        assertThat(differences(generate("one", 1), generate("two", 2)))
                .contains(
                        "Batch1/CustomerMgmt.xml",
                        "Batch1/FINWIRE2017Q3",
                        "Batch2/Trade.txt",
                        "Batch3/WatchHistory.txt")
                .doesNotContain("Batch1/Date.txt", "Batch1/TaxRate.txt");
    }

    @Test
    void writesEveryFileWithItsAuditFileInAsciiWithCrLf() throws IOException {
        Map<String, String> files = generate("sample", TpcdiSample.DEFAULT_SEED);

        List<String> expected = new ArrayList<>(List.of("Generator_audit.csv"));
        for (int batch : BATCHES) {
            List<String> sources = new ArrayList<>(List.of(
                    "CashTransaction.txt",
                    "DailyMarket.txt",
                    "HoldingHistory.txt",
                    "Prospect.csv",
                    "Trade.txt",
                    "WatchHistory.txt"));
            if (batch == 1) {
                sources.addAll(List.of("CustomerMgmt.xml", "HR.csv", "TradeHistory.txt"));
                sources.addAll(List.of(
                        "Date.txt", "Time.txt", "Industry.txt", "StatusType.txt", "TaxRate.txt", "TradeType.txt"));
                sources.addAll(ParsedSample.finwireNames());
            } else {
                sources.addAll(List.of("Account.txt", "Customer.txt"));
            }
            String folder = "Batch" + batch;
            expected.addAll(List.of(folder + "_audit.csv", folder + "/BatchDate.txt"));
            for (String source : sources) {
                expected.addAll(List.of(folder + "/" + source, folder + "/" + source.split("\\.")[0] + "_audit.csv"));
            }
        }
        assertThat(files.keySet()).containsExactlyInAnyOrderElementsOf(expected);
        files.forEach((name, text) -> {
            assertThat(text.replace("\r\n", "").chars().allMatch(c -> c == '\t' || (c >= ' ' && c <= '~')))
                    .as(name)
                    .isTrue();
            assertThat(text.isEmpty() || text.endsWith("\r\n")).as(name).isTrue();
        });
        assertThat(files.get("Batch2_audit.csv"))
                .isEqualTo("DataSet, BatchID ,Date , Attribute , Value, DValue\r\n"
                        + "Batch,2,2017-07-08,FirstDay,,\r\nBatch,2,2017-07-08,LastDay,,\r\n");
    }

    @Test
    void scaleOneHasAThirdOfTheRowsOfScaleFactorThree() throws IOException {
        TpcdiSample.write(directory, 1, TpcdiSample.DEFAULT_SEED);

        ParsedSample sample = new ParsedSample(directory);
        Map.of(
                        "Trade.txt", 390_978,
                        "TradeHistory.txt", 982_180,
                        "CashTransaction.txt", 361_856,
                        "HoldingHistory.txt", 362_342,
                        "DailyMarket.txt", 1_282_768,
                        "WatchHistory.txt", 900_042,
                        "Prospect.csv", 14_982,
                        "HR.csv", 15_000)
                .forEach((name, rows) ->
                        assertThat(3 * sample.lines(1, name).size()).as(name).isCloseTo(rows, withinPercentage(3)));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, 0.009, 1000.5, Double.NaN, Double.POSITIVE_INFINITY})
    void refusesAScaleOutOfRangeBeforeWriting(double scale) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TpcdiSample.write(directory, scale, 1))
                .withMessage("Invalid scale [" + scale + "]: it must be from 0.01 to 1000");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void leavesExistingDataAlone() throws IOException {
        Path existing = Files.createDirectory(directory.resolve("Batch1")).resolve("Trade.txt");
        Files.writeString(existing, "mine");

        assertThatExceptionOfType(FileAlreadyExistsException.class)
                .isThrownBy(() -> TpcdiSample.write(directory, TpcdiSample.MIN_SCALE, 1));
        assertThat(existing).hasContent("mine");
    }

    private Map<String, String> generate(String name, long seed) throws IOException {
        Path root = directory.resolve(name);
        TpcdiSample.write(root, TpcdiSample.MIN_SCALE, seed);
        Map<String, String> contents = new HashMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                contents.put(root.relativize(path).toString().replace('\\', '/'), Files.readString(path));
            }
        }
        return contents;
    }

    private static List<String> differences(Map<String, String> left, Map<String, String> right) {
        return left.keySet().stream()
                .filter(name -> !left.get(name).equals(right.get(name)))
                .toList();
    }
}
