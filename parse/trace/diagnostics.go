package trace

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"amlog/model"
)

// overLimit ends the sentence with which a NodeManager kills a container for
// its memory. The command lines that follow it may name exceptions.
const overLimit = " used. Killing container"

// boilerplate matches what YARN and the engines say about every container that
// ends, whatever the cause, and what a JVM prints when it starts.
var boilerplate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`Container \w+ (?:finished|exited) with diagnostics set to \[?`,
		`Container (?:failed(?:, exitCode=-?\d+)?|completed)\.`,
		`\[\d{4}-\d\d-\d\d [\d:.]+\]`,
		`Exception from container-launch[.:]?`,
		`Container id: container_[e\d_]+`,
		`Exit code: -?\d+`,
		`Stack trace:`,
		`Exception message:(?: Launch container failed)?`,
		`(?:[\w.]+\$)?ExitCodeException(?: exitCode=-?\d+)?:?`,
		`Container killed on request\. Exit code is \d+`,
		`Container killed by the ApplicationMaster\.`,
		`Container exited with a non-zero exit code -?\d+\.?`,
		`Killed by external signal`,
		`Error files?: (?:[\w-]+(?:\.[a-z]+)?(?:, )?)+\.`,
		`Error: A fatal exception has occurred\. Program will exit\.`,
		`Please check whether your .*`,
		`Last \d+ bytes of [\w.-]+ ?:`,
		`Failing (?:this attempt|the application)\. ?(?:Diagnostics:)?`,
		`For more detailed output.*?each attempt\.`,
		`(?:SLF4J|log4j|WARNING):.*|Picked up \w+:.*|.*VM warning:.*`,
		`^.{0,60}\b(?:DEBUG|INFO|WARN)\b.*|[A-Z][a-z]{2} \d\d, \d{4} [\d:]+ [AP]M [a-z]+\..*`, // what a quoted stderr logs in passing
		`Shell output:.*|^main : .*|^Getting exit code.*|^Creating script.*|^Writing (?:pid|to).*|^Launching container.*`,
	}, "|"))
})

// withoutCutLine drops the first line of a quoted stderr that fills the 4096
// bytes allowed, since that line has lost its start.
func withoutCutLine(text string) string {
	const lead, full = " bytes of stderr :\n", 4000
	before, tail, _ := strings.Cut(text, lead)
	if quoted, _, _ := strings.Cut(tail, "Container exited with"); len(quoted) < full {
		return text
	}
	_, tail, _ = strings.Cut(tail, "\n")
	tail, _, _ = strings.Cut(tail, lead) // YARN quotes it twice
	return before + lead + tail
}

// fromDiagnostics reads a text with no exception: the first thing it says
// beyond the boilerplate is the cause.
func fromDiagnostics(text string, pieces []piece) *model.Failure {
	var lines []string
	cause := ""
	for _, p := range pieces {
		if p.kind != prose || trimClosers(p.text) == "" {
			continue
		}
		line, _, dumped := strings.Cut(p.text, "Dump of the process-tree")
		if line = clip(trimClosers(line)); line != "" && len(lines) < maxFrames {
			lines = append(lines, line)
		}
		if said := beyondBoilerplate(line); cause == "" || isScriptError(said) {
			cause = said
		}
		if dumped {
			break
		}
	}
	if len(lines) == 0 {
		return nil
	}
	failure := &model.Failure{Text: cause, Trace: strings.Join(lines, "\n"), Container: containerOf(text)}
	if cause == "" {
		failure.Text = exitOf(lines)
	}
	failure.Vague = cause == "" || isVague(cause)
	return failure
}

func beyondBoilerplate(line string) string {
	for _, said := range boilerplate().Split(line, -1) {
		if said = strings.TrimLeft(trimClosers(said), " .,"); strings.ContainsFunc(said, func(r rune) bool { return r >= 'a' }) {
			return said
		}
	}
	return ""
}

// isScriptError reports whether a line is the last of a Python traceback.
func isScriptError(line string) bool {
	class, _, _ := strings.Cut(line, ": ")
	return class != "Error" && strings.HasSuffix(class, "Error") && classAt(class) == class
}

// exitOf returns the line that says most about an exit with no cause.
func exitOf(lines []string) string {
	for _, sentence := range []string{"Container killed on request. Exit code", "Container exited with a non-zero exit code", "Container failed"} {
		for _, line := range lines {
			if at := strings.Index(line, sentence); at >= 0 {
				exit, _, _ := strings.Cut(line[at:], " Error file")
				return trimClosers(exit)
			}
		}
	}
	return lines[0]
}

// isLaunchWrapper reports whether a line is the NodeManager's own exception
// for a container that exited, which never says why.
func isLaunchWrapper(line string) bool { return strings.Contains(line, "ExitCodeException") }

// isVague reports whether a message only points at another process's log.
func isVague(text string) bool {
	return slices.ContainsFunc([]string{
		"subprocess failed with code", "subprocess exited with", "return code 2 from", "Process exited with an error",
		"An error occurred when trying to close the Operator running your custom script",
	}, func(symptom string) bool { return strings.Contains(text, symptom) })
}

// containerOf returns the container whose diagnostics a text is, or "".
func containerOf(text string) string {
	for _, lead := range []string{"Container container_", "containerID=container_", "Container id: container_"} {
		if at := strings.Index(text, lead); at >= 0 {
			id, _, _ := strings.Cut(classAt(text[at+len(lead)-len("container_"):]), ".")
			return strings.Clone(id)
		}
	}
	return ""
}
