package repair

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"amlog/model"
	"amlog/parse/scan"
)

// envelope is a record as a structured format carries it.
type envelope struct{ time, level, logger, message, trace string }

// surveyJSON recognises one JSON object a line: log4j2's layouts, logstash, ECS
// and the files of Docker's json-file driver.
func surveyJSON(lines []line) stage { return surveyEnvelopes(lines, openJSON) }

// surveySyslog recognises RFC 5424.
func surveySyslog(lines []line) stage { return surveyEnvelopes(lines, openSyslog) }

func surveyEnvelopes(lines []line, open func(scan.Text) (envelope, bool)) stage {
	var layout scan.Layout
	opened, laidOut, others := 0, 0, 0
	for _, l := range lines {
		e, ok := open(l.text)
		switch {
		case ok && (layout.Head(scan.Text(e.message)).Full() || e.level == "" && strings.HasSuffix(e.message, "\n")):
			opened, laidOut = opened+1, laidOut+1
		case ok:
			opened++
		case !scan.Continues(l.text):
			others++
		}
	}
	// Other lines pass as they are, so a few envelopes among them are enough.
	if opened == 0 || opened < others/4 {
		return nil
	}
	// A collector wraps lines as a process printed them; an appender lays nothing out.
	collected := laidOut > opened/10
	return expand(func(t scan.Text) scan.Text {
		e, ok := open(t)
		if !ok {
			return t
		}
		text := e.message
		if !collected && (e.trace != "" || !scan.Continues(scan.Text(text))) {
			text = strings.TrimSpace(e.time+" "+cmp.Or(strings.ToUpper(e.level), "INFO")+" "+e.logger) + " - " + text
		}
		return scan.Text(strings.TrimRight(text, "\n") + "\n" + e.trace)
	})
}

func openJSON(t scan.Text) (envelope, bool) {
	var e envelope
	at := t.Index(`{"`)
	if t.Trim().Starts("{ ") {
		at = t.Index("{")
	}
	if at < 0 {
		return e, false
	}
	// After a record's head, an object is that record's data.
	object := t[at:].Trim()
	if !object.Ends("}") && !object.Ends("},") || at > 0 && (scan.Continues(t) || new(scan.Layout).Head(t[:at]).Level) {
		return e, false
	}
	found := false
	gjson.ParseBytes(object).ForEach(func(key, value gjson.Result) bool {
		switch strings.ToLower(key.Str) {
		case "message", "msg", "log", "textpayload", "body", "short_message":
			if value.Type == gjson.String {
				e.message, found = value.Str, true
			} else {
				e.level, e.logger = cmp.Or(e.level, value.Get("level").Str), cmp.Or(e.logger, value.Get("logger").Str)
			}
		case "@timestamp", "timestamp", "time", "ts", "timemillis", "instant", "date":
			e.time = cmp.Or(e.time, timeOf(value))
		case "level", "log.level", "severity", "loglevel":
			e.level = value.Str
		case "logger", "log.logger", "loggername", "logger_name":
			e.logger = value.Str
		case "error.stack_trace", "stack_trace", "stacktrace", "exception", "thrown", "throwable", "error":
			e.trace = cmp.Or(traceOf(value), e.trace)
		}
		return true
	})
	return e, found
}

func timeOf(value gjson.Result) string {
	const millisSince = 1e11 // a smaller number counts seconds
	switch {
	case value.IsObject():
		return model.Time(value.Get("epochSecond").Int()*1000 + value.Get("nanoOfSecond").Int()/1e6).String()
	case value.Type != gjson.Number:
		return value.Str
	case value.Num < millisSince:
		return model.Time(value.Num*1000 + 0.5).String()
	}
	return model.Time(value.Int()).String()
}

// traceOf prints an exception as Java would, from a string or from an object
// with its frames and causes.
func traceOf(value gjson.Result) string {
	const deepest = 32
	var causes []string
	for ; value.IsObject() && len(causes) < deepest; value = value.Get("cause") {
		field := func(names ...string) gjson.Result {
			i := slices.IndexFunc(names, func(name string) bool { return value.Get(name).Exists() })
			return value.Get(names[max(i, 0)])
		}
		header := field("name", "exception_class", "type", "class").Str
		if message := field("message", "exception_message").Str; message != "" {
			header += ": " + message
		}
		frames := field("extendedStackTrace", "stacktrace", "stack_trace", "stackTrace")
		if frames.Type == gjson.String {
			if scan.Text(frames.Str).Trim().Starts("at ") {
				return header + "\n" + frames.Str
			}
			return frames.Str
		}
		for _, f := range frames.Array() {
			header += fmt.Sprintf("\n\tat %s.%s(%s:%d)", f.Get("class"), f.Get("method"), f.Get("file"), f.Get("line").Int())
		}
		causes = append(causes, header)
	}
	return cmp.Or(strings.Join(causes, "\nCaused by: "), value.Str)
}

// openSyslog reads "<PRI>1 TIME HOST APP PID MSGID DATA MESSAGE".
func openSyslog(t scan.Text) (envelope, bool) {
	t = t[len(t.Digits()):].Trim() // the length that frames a message on TCP
	priority := t.Skip("<").Digits()
	if len(priority) == 0 || !t[1+len(priority):].Starts(">1 ") {
		return envelope{}, false
	}
	fields := strings.SplitN(string(t), " ", 7)
	if len(fields) < 7 {
		return envelope{}, false
	}
	_, message, _ := strings.Cut(fields[6], " ")
	if fields[6][0] == '[' {
		_, message, _ = strings.Cut(fields[6], "] ")
	}
	message = unescapeSyslog.Replace(message)
	return envelope{time: fields[1], logger: fields[5], message: message}, true
}

// unescapeSyslog drops the mark that may lead a message, and restores its control characters.
var unescapeSyslog = strings.NewReplacer("\ufeff", "", "#012", "\n", "#011", "\t")
