package redact

// pattern finds one form of secret.
type pattern struct {
	// anchors are in lower case. The expression runs only on a text that holds one.
	anchors []string
	// expr may have these groups:
	//   secret  what to mask; without it, the value that follows the match
	//   key     a name that must be that of a secret
	//   prose   a separator that sentences use too
	//   spare   a look-alike, which is left alone
	expr string
	// masks are examples with the secret between « and »; spares must not change.
	masks, spares []string
}

var keyAnchors = []string{"pass", "pwd", "secret", "token", "key", "credential", "sig", ".sas."}

const (
	key = `(?P<key>[\w.$-]*(?i:pass|pwd|secret|token|key|credential|sig|\.sas\.)[\w.$-]*)`
	// quote is a quotation mark, perhaps escaped.
	quote = `(?:\\*["']|&quot;)`
)

var patterns = []pattern{
	{
		anchors: []string{"private key"},
		expr:    `(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<secret>.*?)(?:-----END|$)`,
		masks: []string{
			"bad key -----BEGIN RSA PRIVATE KEY-----«\nMIIEow\nAAAA==\n»-----END RSA PRIVATE KEY-----",
			"-----BEGIN PRIVATE KEY-----« MIIEvQIBADANBg»",
		},
		spares: []string{"cannot read the private key of the server"},
	},
	{
		anchors: []string{"@"},
		expr: `://[^\s/:@\[]*:(?:(?P<spare>\d{1,5}[/,;?])|(?P<secret>[^\s@]*(?:@[^\s@/?;,"']*)*)@)` +
			`|https?://(?P<secret>[\w-]{20,})@|(?i:jdbc:oracle:\w+):\w+/(?P<secret>\S+)@`,
		masks: []string{
			"postgresql://etl:«hunter2»@db:5432/sales",
			"s3a://id:«wJalr/K7MDENG+bPx»@bucket/a@b",
			"redis://:«p@ss:1»@cache",
			"https://«0123456789abcdef01234567»@git.example.org/x",
			"jdbc:oracle:thin:scott/«tiger»@db:1521:orcl",
		},
		spares: []string{
			"hdfs://nn:8020/user/etl@EXAMPLE.ORG/x", "akka.tcp://flink@jm:6123/user/rpc", "abfs://data@account.dfs.core.windows.net/t",
			"jdbc:hive2://hs2:10000/;principal=hive/_HOST@EXAMPLE.ORG", "jdbc:oracle:thin:@db:1521/orcl",
		},
	},
	{
		anchors: []string{"authorization", "bearer ", "basic ", "cookie", "hadoop.auth="},
		expr: `(?i:\bauthorization)` + quote + `?\s*[:=]\s*\[?` + quote + `?(?:(?i:bearer|basic|negotiate|token|apikey|ntlm|aws|sharedkey) +(?P<secret>[\w.~+/=:-]+)|(?P<secret>[\w.~+/=-]{20,}))` +
			`|\b(?i:bearer) +(?P<secret>[\w.~+/-]{16,}=*|[\w.~+/-]*\d[\w.~+/-]{4,}=*)|\bBasic (?P<secret>[A-Za-z0-9+/]{6,}=+)` +
			`|\b(?:Set-)?Cookie: *(?P<secret>[\w.-]+=[^\s;]*(?:; [\w.-]+=[^\s;]*)*)|\bhadoop\.auth=`,
		masks: []string{
			"Authorization: Basic «ZXRsOmh1bnRlcjI=»", `{"authorization":"Bearer «abc.def»"}`, "sent Bearer «mF_9.B5f-4.1JqM» to it",
			"Cookie: «a=1; session=x9» was refused", `hadoop.auth="«u=etl&s=Zm9v»"`,
		},
		spares: []string{"Authorization failed: no privilege", "authorization: denied", "Bearer token is missing", "Basic authentication failed", "hive.security.authorization=true"},
	},
	{
		anchors: keyAnchors,
		expr: `<name>\s*` + key + `\s*</name>\s*<value>(?P<secret>[^<]*(?:<!\[CDATA\[.*?\]\]>)?)|<` + key + `>(?P<secret>[^<]+)</` +
			`|(?:name|key)` + quote + `?\s*[:=]\s*` + quote + `?` + key + quote + `?[\s,]+` + quote + `?value` + quote + `?\s*[:=]\s*`,
		masks: []string{
			"<name>fs.s3a.secret.key</name>\n  <value>«a b»</value>", "<password>«hunter2»</password>",
			`<property name="db.password" value="«hunter2»"/>`, `{"key":"ssl.keystore.password","value":"«hunter2»"}`,
		},
		spares: []string{"<name>hadoop.security.credential.provider.path</name><value>jceks://file/a</value>", "<key>a</key>"},
	},
	{
		anchors: keyAnchors,
		expr: `(?:property: |set\w*\(` + quote + `)` + key + quote + `?, *|(?:^|\s)--?` + key + ` +(?P<spare>-)?` +
			`|` + key + `(?:` + quote + `\]?[ \t]*(?:=>?|:)[ \t]*|[ \t]+(?:=>?|->)[ \t]+|[ \t]*=|%3[Dd]|(?P<prose>[ \t]*:[ \t]*))`,
		masks: []string{
			"jdbc:mysql://db/sales?user=etl&password=«p&ss;1»&useSSL=true", "jdbc:sqlserver://db;PWD={«a b;c»};x=1",
			"-Djavax.net.ssl.trustStorePassword=«changeit» -Xmx1g", "{fs.s3a.secret.key=«wJalr/K7+x», fs.s3a.access.key=«abc»}",
			"fs.azure.account.key.acme.blob.core.windows.net=«Zm9v==»", "AccountName=acme;AccountKey=«Zm9v==»;EndpointSuffix=x",
			"export AWS_SECRET_ACCESS_KEY=«abc»", `{"client_secret": "«a \" b»", "n": 1}`, `{\"password\":\"«hunter2»\"}`,
			"WITH ('password' = '«it''s»', 'user' = 'etl')", "'password'='«cut sho»", "Password: «hunter»", "password = «hunter2»",
			"https://a.blob.core.windows.net/c?sv=2020&sig=«a%2Fb%3D»&se=1", "?X-Amz-Signature=«9f8e»&X-Amz-Security-Token=«Fwo»",
			"token=«abc»", "token: «a81f0c77d2»", "auth_token: «opaque»", "api-key: «abc»", "sqoop --password «hunter2» --table t",
			`conf.set("fs.s3a.secret.key", "«abc»")`, "Loading configuration property: s3.secret-key, «abc»", "(password=«hunter2»).",
		},
		spares: []string{
			"token (HDFS_DELEGATION_TOKEN token 12 for hive) can't be found in cache",
			"org.apache.hadoop.security.token.SecretManager$InvalidToken: appattempt_1_0001_000001 not found",
			"org.acme.BadPassword: rejected", "Access denied for user 'etl'@'db' (using password: YES)", "Unexpected token: FROM",
			"Token: Kind: HDFS_DELEGATION_TOKEN, Service: ha-hdfs:ns", "token=Token { kind: ContainerToken }", "password=null",
			"--password-file /etc/pw", "--password --verbose", "password.file=/etc/pw", "Duplicate key: 17", "key=value", "signal=9",
			"bypass=true", "PWD=/home/etl", "dfs.namenode.delegation.token.max-lifetime=604800000", "assigned=3", "password= is empty",
			"Client cannot authenticate via:[TOKEN, KERBEROS]", "No valid credentials: expired", "password authentication failed",
		},
	},
	{
		anchors: []string{"identified ", "password", "credentials ", "secret"},
		expr:    `(?i)\bidentified (?:with \S+ )?by (?:password )?(?:(?P<spare>the |an? |its )|'(?P<secret>(?:''|[^'\n])*))?|\b(?:password|credentials|secret|secret_access_key) +(?:'(?P<secret>(?:''|[^'\n])*)|"(?P<secret>[^"\n]*)")`,
		masks: []string{
			"CREATE USER etl IDENTIFIED BY '«hunter2»'", "alter user etl identified by «tiger»;", "CREATE ROLE etl PASSWORD '«a b»' LOGIN",
		},
		spares: []string{"the block identified by the id", "wrong password for 'etl'"},
	},
	{
		anchors: []string{"beeline", "mysql", "sshpass", "curl", "user.info", "user-info"},
		expr: `\b(?:beeline|sshpass)\b[^\n]*? -p +|\bmysql(?:dump)? (?:[^\n]*? )?-p(?P<secret>\S+)` +
			`|\bcurl (?:[^\n]*? )?(?:-u|--user) +["']?[^\s:]*:(?P<secret>[^\s"']+)|\buser[.-]info["']? *[:=] *["']?[^\s:]*:(?P<secret>[^\s"',]+)`,
		masks: []string{
			"beeline -u jdbc:hive2://hs2 -n etl -p «hunter2» -e x", "mysql -uetl -p«hunter2» sales", "curl -s -u etl:«hunter2» http://x",
			"basic.auth.user.info=etl:«hunter2»",
		},
		spares: []string{"mkdir -p /tmp/beeline", "mysql -p sales", "curl --negotiate -u : http://x"},
	},
	{
		anchors: []string{"akia", "asia", "eyj", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xox", "aiza", "ya29.", "dapi", "sk-", "sk_live_", "delegation="},
		expr: `\b(?P<secret>A[KS]IA[A-Z0-9]{16}\b|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?:gh[pos]_|github_pat_|glpat-|xox[abprs]-|AIza|ya29\.|sk_live_)[\w-]{16,}` +
			`|dapi[0-9a-f]{32}|sk-[\w-]{32,})|[?&]delegation=(?P<secret>[\w-]+)`,
		masks: []string{
			"the key «AKIA" + "IOSFODNN7EXAMPLE» does not exist", "expired: «eyJhbGciOiJub25lIn0.eyJzdWIiOiJldGwifQ.c2ln»",
			"«ghp_" + "0123456789abcdefghij»", "/webhdfs/v1/a?op=OPEN&delegation=«HAAEaGl2ZQ»&offset=0",
		},
		spares: []string{"Asia/Tokyo", "task-0123456789abcdef0123456789abcdef0"},
	},
}
