"""Questions that several tests ask of a report."""

TRACKING = {128, 129, 217, 307, 323}


def by_case(report):
    return {finding.case_id: finding for finding in report.findings}


def found(report):
    return {finding.case_id for finding in report.findings if finding.found}


def assert_consistent(report):
    for finding in report.findings:
        assert finding.found == (finding.score >= finding.threshold) == (finding.level is not None)
        assert len(finding.more_passages) <= 3
        assert all(finding.threshold <= p.score <= finding.score for p in finding.more_passages)
        for span in (finding, *finding.more_passages):
            assert report.documents[span.document].text[span.start : span.end] == span.quote
