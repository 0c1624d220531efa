package org.nifitpcdi.sample.tpcdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.nifitpcdi.sample.tpcdi.ParsedSample.BATCHES;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.sample.tpcdi.ParsedSample.Wire;

class RareMarketCasesTest extends SampleChecks {
    @Test
    void oneDayHoldsSeveralRecordsOfACompanyAndItsSecuritiesInEitherOrder() {
        Map<String, String> ciks = sample.ciks();
        List<Wire> wires = sample.finwire().stream()
                .filter(wire -> !wire.type().equals("FIN"))
                .toList();

        assertThat(grouped(wires, wire -> wire.day() + ciks.get(wire.company()), Wire::type))
                .contains(
                        List.of("CMP", "CMP", "CMP"),
                        List.of("SEC", "SEC", "SEC"),
                        List.of("CMP", "SEC"),
                        List.of("SEC", "CMP"),
                        List.of("CMP"));
        assertThat(grouped(sample.finwire("CMP"), wire -> wire.time() + wire.company()))
                .anyMatch(group -> group.size() > 1);
        assertThat(grouped(sample.finwire("SEC"), wire -> wire.time() + wire.symbol()))
                .anyMatch(group -> group.size() > 1);
    }

    @Test
    void companiesRepeatThemselvesAndGiveInvalidRatings() {
        assertThat(grouped(sample.finwire("CMP"), Wire::company, wire -> wire.at(19, 543)))
                .anyMatch(records -> records.size() > 1 && records.get(0).equals(records.get(1)));
        assertThat(sample.finwire("CMP")).extracting(wire -> wire.at(95, 98)).contains("AAA+", "bbb", "CC-", "BBB-");
    }

    @Test
    void aSecurityMovesToAnotherCompanyAndBack() {
        Map<String, String> ciks = sample.ciks();
        assertThat(grouped(sample.finwire("SEC"), Wire::symbol, wire -> ciks.get(wire.company())))
                .anyMatch(owners -> !owners.getFirst().equals(owners.getLast()))
                .anyMatch(owners ->
                        Set.copyOf(owners).size() > 1 && owners.getFirst().equals(owners.getLast()));
    }

    @Test
    void aYearsEarningsMayBeMissingPartialZeroOrNegative() {
        Map<String, String> ciks = sample.ciks();
        List<Wire> reports = sample.finwire("FIN").stream()
                .filter(wire -> wire.at(19, 22).equals("2016"))
                .toList();
        List<List<BigDecimal>> years =
                grouped(reports, wire -> ciks.get(wire.company()), wire -> new BigDecimal(wire.at(74, 85)));

        assertThat(years).anyMatch(year -> year.size() < 4);
        assertThat(years)
                .extracting(year ->
                        year.stream().reduce(BigDecimal.ZERO, BigDecimal::add).signum())
                .contains(-1, 0, 1);
        assertThat(sample.finwire("FIN").stream()
                        .map(wire -> ciks.get(wire.company()))
                        .distinct())
                .hasSizeLessThan(Set.copyOf(ciks.values()).size());
    }

    @Test
    void symbolsHaveGapsAndLateStarts() {
        List<List<LocalDate>> days =
                grouped(sample.allRows("DailyMarket.txt"), row -> row.get(1), row -> LocalDate.parse(row.get(0)));

        assertThat(days)
                .extracting(RareMarketCasesTest::longestStep)
                .contains(1L, 3L)
                .anyMatch(step -> step > 366);
        assertThat(days).anyMatch(dates -> dates.getFirst().getYear() == 2017);
    }

    @Test
    void extremesTieFallOnTheLeapDayAndExpireInLaterBatches() {
        List<List<List<String>>> histories = grouped(sample.allRows("DailyMarket.txt"), row -> row.get(1));
        List<List<String>> highs = histories.stream()
                .map(rows -> extremeDays(rows, row -> Double.parseDouble(row.get(3))))
                .toList();
        List<List<String>> lows = histories.stream()
                .map(rows -> extremeDays(rows, row -> -Double.parseDouble(row.get(4))))
                .toList();

        assertThat(highs).contains(List.of("2016-02-29"), List.of("2016-07-07")).anyMatch(days -> days.size() > 5);
        assertThat(lows).contains(List.of("2016-02-29"), List.of("2016-07-08")).anyMatch(days -> days.size() > 5);
    }

    @Test
    void tradesRunTheirCourseInOneFileOrAcrossBatches() {
        Map<String, String> lives = new HashMap<>();
        for (int batch : BATCHES) {
            sample.rows(batch, "Trade.txt")
                    .forEach(row -> lives.merge(row.get(0), batch + row.get(2), (a, b) -> a + " " + b));
        }
        assertThat(Set.copyOf(lives.values()))
                .contains(
                        "2PNDG 2SBMT 2CMPT",
                        "1PNDG 2CNCL",
                        "1SBMT 2CMPT",
                        "2PNDG 3SBMT 3CMPT",
                        "1PNDG 2SBMT 3CMPT",
                        "3PNDG");
    }

    @Test
    void everyBatchHasAnAccountDayWhoseCashIsOutOfOrder() {
        for (int batch : BATCHES) {
            assertThat(grouped(
                            sample.rows(batch, "CashTransaction.txt"),
                            row -> row.get(1).substring(0, 10) + row.get(0),
                            row -> row.get(1)))
                    .anyMatch(times -> times.size() > 2 && times.get(0).compareTo(times.get(1)) > 0);
        }
    }

    @Test
    void watchesArePlacedAgainWithinOneBatch() {
        for (int batch : BATCHES) {
            assertThat(grouped(sample.rows(batch, "WatchHistory.txt"), row -> row.subList(0, 2), row -> row.get(3)))
                    .contains(batch == 2 ? List.of("ACTV", "CNCL") : List.of("ACTV", "CNCL", "ACTV"));
        }
    }

    private static long longestStep(List<LocalDate> dates) {
        return IntStream.range(1, dates.size())
                .mapToLong(i -> dates.get(i).toEpochDay() - dates.get(i - 1).toEpochDay())
                .max()
                .orElse(0);
    }

    private static List<String> extremeDays(List<List<String>> rows, ToDoubleFunction<List<String>> height) {
        double extreme = rows.stream().mapToDouble(height).max().orElseThrow();
        return column(
                rows.stream()
                        .filter(row -> height.applyAsDouble(row) == extreme)
                        .toList(),
                0);
    }
}
