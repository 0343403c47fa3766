<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Account</name>
    <message>
        <source>Session</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Index</source>
        <translation>索引</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>holds</source>
        <translation>持有</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>%1, inferred</source>
        <translation>%1（推断）</translation>
    </message>
    <message>
        <source>Goal:</source>
        <translation>目标：</translation>
    </message>
    <message>
        <source>Takeaway:</source>
        <translation>要点：</translation>
    </message>
    <message>
        <source>Servers:</source>
        <translation>各服务器：</translation>
    </message>
    <message>
        <source>✓ proven</source>
        <translation>✓ 已验证</translation>
    </message>
    <message>
        <source>✗ refuted</source>
        <translation>✗ 已否定</translation>
    </message>
    <message>
        <source>testing…</source>
        <translation>测试中…</translation>
    </message>
    <message>
        <source>untested</source>
        <translation>未验证</translation>
    </message>
    <message>
        <source>✓ conditional</source>
        <translation>✓ 有条件成立</translation>
    </message>
</context>
<context>
    <name>DocumentWords</name>
    <message>
        <source>These are %1 of %2 locks.</source>
        <translation>这是 %2 个锁中的 %1 个。</translation>
    </message>
    <message>
        <source>Untested advice: %1. %2</source>
        <translation>未经验证的建议：%1。%2</translation>
    </message>
    <message>
        <source>Locks</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>Server: %1</source>
        <translation>服务器：%1</translation>
    </message>
    <message>
        <source>These are the %1 most important of %2 moments.</source>
        <translation>这是 %2 个时刻中最关键的 %1 个。</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表</translation>
    </message>
    <message>
        <source>First seen</source>
        <translation>首次出现</translation>
    </message>
    <message>
        <source>Last seen</source>
        <translation>最近出现</translation>
    </message>
    <message>
        <source>Scenario</source>
        <translation>场景</translation>
    </message>
</context>
<context>
    <name>FixSheet</name>
    <message>
        <source>moves</source>
        <translation>将移动</translation>
    </message>
    <message>
        <source>moved here</source>
        <translation>移到此处</translation>
    </message>
    <message>
        <source>Schema</source>
        <translation>表结构</translation>
    </message>
    <message>
        <source>Session %1</source>
        <translation>会话 %1</translation>
    </message>
    <message>
        <source>%1, before</source>
        <translation>%1，修改前</translation>
    </message>
    <message>
        <source>%1, after</source>
        <translation>%1，修改后</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>What it costs</source>
        <translation>代价</translation>
    </message>
    <message>
        <source>What the application must do</source>
        <translation>应用必须做的事</translation>
    </message>
</context>
<context>
    <name>GraphPicture</name>
    <message>
        <source>No exclusive locks</source>
        <translation>没有排他锁</translation>
    </message>
    <message>
        <source>No row is locked</source>
        <translation>没有行被锁定</translation>
    </message>
    <message>
        <source>%1, inferred</source>
        <translation>%1（推断）</translation>
    </message>
    <message>
        <source>%1 in the lock table</source>
        <translation>锁列表中%1</translation>
    </message>
    <message>
        <source>%1, by %2</source>
        <translation>%1，来自 %2</translation>
    </message>
</context>
<context>
    <name>IndexPicture</name>
    <message>
        <source>%1. Click to show them one by one.</source>
        <translation>%1。点击逐条显示。</translation>
    </message>
    <message>
        <source>There may be records here that the source does not show.</source>
        <translation>这里可能还有来源未显示的记录。</translation>
    </message>
    <message>
        <source>The supremum: the end of the index, which names the gap after the last record.</source>
        <translation>supremum：索引的末尾，代表最后一条记录之后的间隙。</translation>
    </message>
    <message>
        <source>%1: inserted, and not yet committed</source>
        <translation>%1：已插入，尚未提交</translation>
    </message>
    <message>
        <source>%1: marked as deleted</source>
        <translation>%1：已标记删除</translation>
    </message>
    <message>
        <source>Click to fold the records again.</source>
        <translation>点击重新折叠这些记录。</translation>
    </message>
    <message>
        <source>some locked</source>
        <translation>部分被锁</translation>
    </message>
    <message>
        <source>%1 paused</source>
        <translation>%1 已暂停</translation>
    </message>
    <message>
        <source>%1 waits</source>
        <translation>%1 等待</translation>
    </message>
    <message>
        <source>%1 inferred</source>
        <translation>%1 推断</translation>
    </message>
    <message>
        <source>More sessions that hold or wait here: %1</source>
        <translation>其他在此持有或等待的会话：%1 个</translation>
    </message>
    <message>
        <source>insert</source>
        <translation>插入</translation>
    </message>
    <message>
        <source>gap</source>
        <translation>间隙</translation>
    </message>
    <message>
        <source>%1 gap</source>
        <translation>%1 间隙</translation>
    </message>
</context>
<context>
    <name>LaneWords</name>
    <message>
        <source>guessed</source>
        <translation>猜测</translation>
    </message>
    <message>
        <source>waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>first in line</source>
        <translation>排在队首</translation>
    </message>
    <message>
        <source>probably took the lock</source>
        <translation>可能是它加的锁</translation>
    </message>
    <message>
        <source>lock of %1</source>
        <translation>锁来自 %1</translation>
    </message>
</context>
<context>
    <name>LanesPicture</name>
    <message>
        <source>Nobody waits for the locks of these statements. Click to show them.</source>
        <translation>这些语句没有获取任何有争用的锁。点击展开。</translation>
    </message>
    <message>
        <source>Click to fold these statements again.</source>
        <translation>点击重新折叠这些语句。</translation>
    </message>
</context>
<context>
    <name>OpenDialog</name>
    <message>
        <source>Any file, with text in %1 (*)</source>
        <translation>任意文件，文本编码为 %1 (*)</translation>
    </message>
</context>
<context>
    <name>Trend</name>
    <message>
        <source>Kind %1</source>
        <translation>第 %1 类</translation>
    </message>
    <message>
        <source>Other kinds</source>
        <translation>其他类</translation>
    </message>
    <message>
        <source>Over time, on %1</source>
        <translation>%1 上随时间的变化</translation>
    </message>
    <message>
        <source>Over time</source>
        <translation>随时间的变化</translation>
    </message>
    <message>
        <source>By table</source>
        <translation>按表统计</translation>
    </message>
</context>
<context>
    <name>core</name>
    <message>
        <source>--follow needs connection ids, such as 12,15, not &apos;{}&apos;.</source>
        <translation>--follow 需要连接 ID（如 12,15），而不是“{}”。</translation>
    </message>
    <message>
        <source>Connected again.</source>
        <translation>已重新连接。</translation>
    </message>
    <message>
        <source>deadlock</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>timeout</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>So far {} and {}.</source>
        <translation>目前有 {} 和 {}。</translation>
    </message>
    <message>
        <source>Recorded {}, {} and {} in {}.</source>
        <translation>已将 {}、{} 和 {} 记录到 {}。</translation>
    </message>
    <message>
        <source>{} of those happened between polls, and are only counted.</source>
        <translation>其中 {} 个发生在两次轮询之间，只计入数量。</translation>
    </message>
    <message>
        <source>The connection was lost {}; the recording marks where.</source>
        <translation>连接中断了 {}；录制文件中已标出位置。</translation>
    </message>
    <message>
        <source>No deadlock, timeout or wait was captured, so no scenario is written.</source>
        <translation>没有捕获到死锁、超时或等待，因此不生成场景。</translation>
    </message>
    <message>
        <source>Cannot write {}: {}.</source>
        <translation>无法写入 {}：{}。</translation>
    </message>
    <message>
        <source>--with-rows goes with --scenario.</source>
        <translation>--with-rows 需要与 --scenario 一起使用。</translation>
    </message>
    <message>
        <source>Recording {} at {}. Ctrl+C ends it.</source>
        <translation>正在录制 {}（{}）。按 Ctrl+C 结束。</translation>
    </message>
    <message>
        <source>There is no connection {} to follow yet.</source>
        <translation>目前还没有可跟踪的连接 {}。</translation>
    </message>
    <message>
        <source>--{} needs a positive number, not &apos;{}&apos;.</source>
        <translation>--{} 需要一个正数，而不是“{}”。</translation>
    </message>
    <message>
        <source>complete</source>
        <translation>完整的</translation>
    </message>
    <message>
        <source>INCOMPLETE</source>
        <translation>不完整的</translation>
    </message>
    <message>
        <source>{}: {} ran. The search is {}.</source>
        <translation>{}：运行了 {}。搜索是{}。</translation>
    </message>
    <message>
        <source>
{} ({})</source>
        <translation>
{}（{}）</translation>
    </message>
    <message>
        <source>{} interleavings so far</source>
        <translation>已运行 {} 种交错方式</translation>
    </message>
    <message>
        <source>Cost: {}</source>
        <translation>代价：{}</translation>
    </message>
    <message>
        <source>There is no display for the window. The commands need none: see `lockscope --help`.</source>
        <translation>没有可用于窗口的显示器。命令行不需要显示器：见 `lockscope --help`。</translation>
    </message>
    <message>
        <source>Deadlock</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>Deadlock at {}</source>
        <translation>死锁，时间 {}</translation>
    </message>
    <message>
        <source> (rolled back)</source>
        <translation>（已回滚）</translation>
    </message>
    <message>
        <source>, inferred</source>
        <translation>（推断）</translation>
    </message>
    <message>
        <source>    holds {}{}</source>
        <translation>    持有 {}{}</translation>
    </message>
    <message>
        <source>    and {} more</source>
        <translation>    另有 {} 个</translation>
    </message>
    <message>
        <source>    waits for {}</source>
        <translation>    等待 {}</translation>
    </message>
    <message>
        <source>Note: {}</source>
        <translation>注意：{}</translation>
    </message>
    <message>
        <source>Cause: {} ({})</source>
        <translation>原因：{}（{}）</translation>
    </message>
    <message>
        <source>  Advice, untested:</source>
        <translation>  建议（未经验证）：</translation>
    </message>
    <message>
        <source>{} in {}</source>
        <translation>{}，共 {}</translation>
    </message>
    <message>
        <source> on {}</source>
        <translation>，涉及 {}</translation>
    </message>
    <message>
        <source>
Kind {}: {} × {}{}</source>
        <translation>
第 {} 类：{} × {}{}</translation>
    </message>
    <message>
        <source>  first seen {}, last seen {}</source>
        <translation>  首次出现 {}，最近出现 {}</translation>
    </message>
    <message>
        <source>    {} runs: {}</source>
        <translation>    {} 正在执行：{}</translation>
    </message>
    <message>
        <source>    {} ran: {}</source>
        <translation>    {} 执行过：{}</translation>
    </message>
    <message>
        <source>No deadlock and no lock wait.</source>
        <translation>没有死锁，也没有锁等待。</translation>
    </message>
    <message>
        <source>       and {} more</source>
        <translation>       另有 {} 行</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>{} (on {})</source>
        <translation>{}（在 {} 上）</translation>
    </message>
    <message>
        <source>  passed  {}</source>
        <translation>  通过  {}</translation>
    </message>
    <message>
        <source>  FAILED  {}</source>
        <translation>  失败  {}</translation>
    </message>
    <message>
        <source>A recording holds one replay. Give one scenario with --output.</source>
        <translation>一个录制文件只能保存一次回放。使用 --output 时请只给出一个场景。</translation>
    </message>
    <message>
        <source>Step {} is still running. Ctrl+C cancels the replay.</source>
        <translation>步骤 {} 仍在运行。按 Ctrl+C 取消回放。</translation>
    </message>
    <message>
        <source>There is no deadlock in {}.</source>
        <translation>{} 中没有死锁。</translation>
    </message>
    <message>
        <source>--shape needs a number from 1 to {}, the number of kinds of deadlock in {}.</source>
        <translation>--shape 需要 1 到 {} 之间的数字，即 {} 中死锁的类别数。</translation>
    </message>
    <message>
        <source>{} has {} kinds of deadlock. This is the most frequent; --shape picks another.</source>
        <translation>{} 中有 {} 类死锁。这是最常见的一类，可用 --shape 选择其他类别。</translation>
    </message>
    <message>
        <source>Reported:</source>
        <translation>报告内容：</translation>
    </message>
    <message>
        <source>
Reproduced on {}:</source>
        <translation>
已在 {} 上复现：</translation>
    </message>
    <message>
        <source>
The closest on {}:</source>
        <translation>
在 {} 上最接近的结果：</translation>
    </message>
    <message>
        <source>
This is one way to get the deadlock. What is guessed is marked in the scenario.</source>
        <translation>
这是得到该死锁的一种方式。猜测的部分已在场景中标出。</translation>
    </message>
    <message>
        <source>
Not reproduced.</source>
        <translation>
未能复现。</translation>
    </message>
    <message>
        <source>The scenario is in {}.</source>
        <translation>场景已写入 {}。</translation>
    </message>
    <message>
        <source>The closest attempt is in {}.</source>
        <translation>最接近的尝试已写入 {}。</translation>
    </message>
    <message>
        <source>A report does not define its tables. Give their CREATE TABLE statements with --schema FILE.</source>
        <translation>报告中没有表定义。请用 --schema FILE 提供 CREATE TABLE 语句。</translation>
    </message>
    <message>
        <source>Searching: {} attempts in {:.0f} s.</source>
        <translation>正在搜索：已尝试 {} 次，用时 {:.0f} 秒。</translation>
    </message>
    <message>
        <source>Enter password: </source>
        <translation>请输入密码：</translation>
    </message>
    <message>
        <source>--sandbox and --{} name two different servers. Give only one.</source>
        <translation>--sandbox 和 --{} 指定了两个不同的服务器。请只给出一个。</translation>
    </message>
    <message>
        <source>--{} does not say which server to use. Add --host, --socket or --server, or leave it out to use the sandbox.</source>
        <translation>--{} 没有说明使用哪个服务器。请加上 --host、--socket 或 --server，或去掉它以使用沙箱。</translation>
    </message>
    <message>
        <source>--step must be a whole number from 1 to {}, not &apos;{}&apos;.</source>
        <translation>--step 必须是 1 到 {} 之间的整数，而不是“{}”。</translation>
    </message>
    <message>
        <source>Step {} was never sent, so there is no picture of it.</source>
        <translation>步骤 {} 从未发送，因此没有它的图。</translation>
    </message>
    <message>
        <source>Open the window</source>
        <translation>打开窗口</translation>
    </message>
    <message>
        <source>Write a picture or a document of a scenario, a report or a recording</source>
        <translation>把场景、报告或录制文件输出为图片或文档</translation>
    </message>
    <message>
        <source>The file to write; its extension picks svg, png, pdf, dot, md or html</source>
        <translation>要写入的文件；扩展名决定格式：svg、png、pdf、dot、md 或 html</translation>
    </message>
    <message>
        <source>Only this step of a scenario, or this moment of a report or a capture, counted from 1</source>
        <translation>只输出场景的这一步，或报告、捕获的这一时刻，从 1 开始计数</translation>
    </message>
    <message>
        <source>Replace literals, keys, hosts and users</source>
        <translation>替换字面量、键、主机和用户</translation>
    </message>
    <message>
        <source>A deadlock that fits no known pattern</source>
        <translation>不符合任何已知模式的死锁</translation>
    </message>
    <message>
        <source>Sessions wait for locks</source>
        <translation>会话在等待锁</translation>
    </message>
    <message>
        <source>Nothing has gone wrong</source>
        <translation>没有出现问题</translation>
    </message>
    <message>
        <source>No session waits, and none has written anything based on an outdated read.</source>
        <translation>没有会话在等待，也没有会话根据过时的读取结果写入数据。</translation>
    </message>
    <message>
        <source>The server ended the GET_LOCK of {} with an error.</source>
        <translation>服务器让 {} 的 GET_LOCK 失败了。</translation>
    </message>
    <message>
        <source>The server rolled back the whole transaction of {}.</source>
        <translation>服务器回滚了 {} 的整个事务。</translation>
    </message>
    <message>
        <source>No session waits</source>
        <translation>没有会话在等待</translation>
    </message>
    <message>
        <source>A check fails, for no known reason</source>
        <translation>一项检查失败，原因不明</translation>
    </message>
    <message>
        <source>No session waited, and the check &apos;{}&apos; fails: {}.</source>
        <translation>没有会话等待过，但检查“{}”失败：{}。</translation>
    </message>
    <message>
        <source>another transaction</source>
        <translation>另一个事务</translation>
    </message>
    <message>
        <source>an earlier statement</source>
        <translation>之前的某条语句</translation>
    </message>
    <message>
        <source>There is no scenario to test it on. Advice like this often fails, so reproduce the incident first.</source>
        <translation>没有可用来测试的场景。这类建议经常无效，请先复现该事故。</translation>
    </message>
    <message>
        <source>Compare text with text</source>
        <translation>文本与文本比较</translation>
    </message>
    <message>
        <source>Quote the value, or bind it as a string, so that the column&apos;s index can be used.</source>
        <translation>给值加上引号，或按字符串绑定，这样才能使用该列的索引。</translation>
    </message>
    <message>
        <source>&apos;7&apos; no longer matches &apos;07&apos; or &apos;7x&apos;, as the number did.</source>
        <translation>&apos;7&apos; 不再像数字那样匹配 &apos;07&apos; 或 &apos;7x&apos;。</translation>
    </message>
    <message>
        <source>Compute the new value in the UPDATE</source>
        <translation>在 UPDATE 中计算新值</translation>
    </message>
    <message>
        <source>An UPDATE reads the latest value under its own lock, so nothing can come between the read and the write.</source>
        <translation>UPDATE 在自己的锁保护下读取最新值，读与写之间不会被插入其他操作。</translation>
    </message>
    <message>
        <source>It works only where SQL can express the computation.</source>
        <translation>只适用于能用 SQL 表达的计算。</translation>
    </message>
    <message>
        <source>Update by primary key</source>
        <translation>按主键更新</translation>
    </message>
    <message>
        <source>Find the rows with a plain read, and change them by primary key, with the old condition kept as a guard. Every writer then locks the row&apos;s primary record first, and locks nothing when there is no row.</source>
        <translation>先用普通读取找到行，再按主键修改，并保留原条件作为保护。这样每个写入者都先锁定该行的主键记录；没有行时则不加任何锁。</translation>
    </message>
    <message>
        <source>A read before the write. A row that starts to match between the two is left alone.</source>
        <translation>写之前多一次读。在两者之间才开始符合条件的行不会被处理。</translation>
    </message>
    <message>
        <source>Name the partition key</source>
        <translation>指明分区键</translation>
    </message>
    <message>
        <source>With the partition column in its condition, the statement searches and locks one partition.</source>
        <translation>条件中带上分区列后，语句只搜索并锁定一个分区。</translation>
    </message>
    <message>
        <source>The application has to know that value.</source>
        <translation>应用程序必须知道该值。</translation>
    </message>
    <message>
        <source>Lock rows in one order</source>
        <translation>按同一顺序锁定行</translation>
    </message>
    <message>
        <source>Every transaction takes its rows sorted by table and key, so the later one waits for the earlier, and they cannot deadlock on these rows.</source>
        <translation>每个事务都按表和键排序后加锁，因此后来的事务只会等待先来的，不会在这些行上死锁。</translation>
    </message>
    <message>
        <source>Every piece of code that writes these rows has to keep to the order.</source>
        <translation>所有写这些行的代码都必须遵守该顺序。</translation>
    </message>
    <message>
        <source>SKIP LOCKED</source>
        <translation>SKIP LOCKED</translation>
    </message>
    <message>
        <source>Each worker passes over the rows that another has locked, and takes the next free one.</source>
        <translation>每个工作进程跳过已被他人锁定的行，取下一条空闲的行。</translation>
    </message>
    <message>
        <source>Jobs no longer start strictly in order. It needs MySQL 8 or MariaDB 10.6.</source>
        <translation>任务不再严格按顺序开始。需要 MySQL 8 或 MariaDB 10.6。</translation>
    </message>
    <message>
        <source>Leave no transaction open</source>
        <translation>不要留下未结束的事务</translation>
    </message>
    <message>
        <source>Work that is a single write, or only reads, needs no transaction around it. In autocommit its locks end with each statement.</source>
        <translation>只有一次写入或只读的工作不需要事务。在自动提交模式下，锁随每条语句结束而释放。</translation>
    </message>
    <message>
        <source>Its reads no longer share one snapshot.</source>
        <translation>它的各次读取不再共用同一个快照。</translation>
    </message>
    <message>
        <source>Insert the row complete</source>
        <translation>一次插入完整的行</translation>
    </message>
    <message>
        <source>Insert the row with its final values, and drop the UPDATE that filled them in. The row then never has the placeholder value that others search for.</source>
        <translation>直接用最终值插入该行，并去掉用来补值的 UPDATE。这样该行永远不会带有他人要搜索的占位值。</translation>
    </message>
    <message>
        <source>Those values have to be known before the insert.</source>
        <translation>必须在插入之前就知道这些值。</translation>
    </message>
    <message>
        <source>Lock the parent first</source>
        <translation>先锁定父行</translation>
    </message>
    <message>
        <source>Take the parent row with FOR UPDATE before touching its children, so that the foreign key&apos;s shared lock never has to be upgraded.</source>
        <translation>在处理子行之前先用 FOR UPDATE 锁定父行，这样外键的共享锁就不必升级。</translation>
    </message>
    <message>
        <source>Transactions on the children of one parent run one at a time.</source>
        <translation>针对同一父行的子行的事务只能依次执行。</translation>
    </message>
    <message>
        <source>Check the old value, and retry</source>
        <translation>校验旧值并重试</translation>
    </message>
    <message>
        <source>Write only if the value is still the one that was read. If no row changed, read it again and repeat.</source>
        <translation>仅当值仍是读到的那个时才写入。如果没有行被修改，就重新读取并再试一次。</translation>
    </message>
    <message>
        <source>A retry loop in the application. It is written out here, as often as there are other sessions.</source>
        <translation>应用程序中需要一个重试循环。这里按其他会话的数量把它展开写出。</translation>
    </message>
    <message>
        <source>Lock up front, with FOR UPDATE</source>
        <translation>用 FOR UPDATE 提前加锁</translation>
    </message>
    <message>
        <source>In a transaction, take the exclusive locks with the first read, so that the second session waits there, before it holds or has decided anything.</source>
        <translation>在事务中第一次读取时就取得排他锁，让第二个会话在持有任何锁或做出任何决定之前就在那里等待。</translation>
    </message>
    <message>
        <source>Locks are held longer. Where the row does not exist, FOR UPDATE locks only a gap, which any number of sessions can share.</source>
        <translation>锁持有得更久。行不存在时，FOR UPDATE 只锁定间隙，而间隙可以被任意多个会话同时锁定。</translation>
    </message>
    <message>
        <source>Add an index on the condition&apos;s columns</source>
        <translation>在条件列上添加索引</translation>
    </message>
    <message>
        <source>With an index on what it searches by, the statement reads and locks few records.</source>
        <translation>搜索列上有了索引，语句只读取并锁定少量记录。</translation>
    </message>
    <message>
        <source>One more index to build and to keep up.</source>
        <translation>多一个需要建立和维护的索引。</translation>
    </message>
    <message>
        <source>A unique key, INSERT IGNORE, and a second read</source>
        <translation>唯一键、INSERT IGNORE 加再次读取</translation>
    </message>
    <message>
        <source>Name the row exactly, with an index to match</source>
        <translation>精确指定目标行，并配上相应索引</translation>
    </message>
    <message>
        <source>Give the write the conditions by which its session found the row, and an index that starts with them. It then never comes near the other session&apos;s row.</source>
        <translation>给写语句加上其会话查找该行时用的条件，并建立以这些列开头的索引。这样它就不会碰到另一个会话的行。</translation>
    </message>
    <message>
        <source>Narrow the condition, with no new index</source>
        <translation>收窄条件，但不加索引</translation>
    </message>
    <message>
        <source>Give the write the conditions by which its session found the row.</source>
        <translation>给写语句加上其会话查找该行时用的条件。</translation>
    </message>
    <message>
        <source>A condition that no index serves is tested only after the record has been locked.</source>
        <translation>没有索引支持的条件要在记录被锁定之后才会判断。</translation>
    </message>
    <message>
        <source>INSERT ... ON DUPLICATE KEY UPDATE</source>
        <translation>INSERT ... ON DUPLICATE KEY UPDATE</translation>
    </message>
    <message>
        <source>With a unique key, one statement inserts the row or updates it, under an exclusive lock.</source>
        <translation>有了唯一键，一条语句就能在排他锁下插入或更新该行。</translation>
    </message>
    <message>
        <source>Where the application computes the new value from the old row, ON DUPLICATE KEY UPDATE often cannot express that. Existing duplicates must be removed first, and upserts on a second unique key lock gaps.</source>
        <translation>如果新值由应用程序根据旧行算出，ON DUPLICATE KEY UPDATE 往往无法表达。必须先清除已有的重复行；而且在第二个唯一键上的 upsert 会锁定间隙。</translation>
    </message>
    <message>
        <source>Pin one index</source>
        <translation>固定使用一个索引</translation>
    </message>
    <message>
        <source>FORCE INDEX keeps the statement off the index whose entries the other session changes.</source>
        <translation>FORCE INDEX 让语句避开另一个会话要修改其条目的那个索引。</translation>
    </message>
    <message>
        <source>The hint stays when the data changes, and fails if the index is renamed.</source>
        <translation>数据变化后提示依然存在；索引改名后语句会失败。</translation>
    </message>
    <message>
        <source>INSERT IGNORE</source>
        <translation>INSERT IGNORE</translation>
    </message>
    <message>
        <source>Turn the duplicate key error into a warning.</source>
        <translation>把重复键错误变成警告。</translation>
    </message>
    <message>
        <source>The check for the duplicate still takes a shared lock.</source>
        <translation>重复键检查仍会加共享锁。</translation>
    </message>
    <message>
        <source>ALTER TABLE with LOCK=NONE</source>
        <translation>带 LOCK=NONE 的 ALTER TABLE</translation>
    </message>
    <message>
        <source>Let reads and writes go on while the table is changed.</source>
        <translation>在修改表期间允许读写继续。</translation>
    </message>
    <message>
        <source>It still needs an exclusive metadata lock for a moment, and waits for open transactions to get it.</source>
        <translation>它仍需短暂持有排他元数据锁，并且要等未结束的事务结束才能得到。</translation>
    </message>
    <message>
        <source>READ COMMITTED</source>
        <translation>READ COMMITTED</translation>
    </message>
    <message>
        <source>At this level searches lock no gaps, and let go of the rows that do not match.</source>
        <translation>在此级别下，搜索不锁定间隙，并会释放不符合条件的行。</translation>
    </message>
    <message>
        <source>Two reads in one transaction can differ, a lock no longer keeps a missing row missing, and the binary log has to be row-based.</source>
        <translation>同一事务中的两次读取可能不同；加锁不再能保证缺失的行保持缺失；二进制日志必须使用行格式。</translation>
    </message>
    <message>
        <source>One request at a time for each key</source>
        <translation>每个键一次只处理一个请求</translation>
    </message>
    <message>
        <source>Each session takes a named lock for the key that it works on, and releases it when it is done. Work on other keys goes on.</source>
        <translation>每个会话为自己处理的键取得一个命名锁，完成后释放。其他键上的工作照常进行。</translation>
    </message>
    <message>
        <source>Every writer has to take the lock, check that GET_LOCK returned 1, and release it on every path. It holds on one server only.</source>
        <translation>每个写入者都必须取锁、确认 GET_LOCK 返回 1，并在所有路径上释放。它只在一台服务器上有效。</translation>
    </message>
    <message>
        <source>SERIALIZABLE</source>
        <translation>SERIALIZABLE</translation>
    </message>
    <message>
        <source>Every read in a transaction takes a shared lock.</source>
        <translation>事务中的每次读取都加共享锁。</translation>
    </message>
    <message>
        <source>It prevents wrong data by deadlocking, so every transaction needs a retry.</source>
        <translation>它靠死锁来防止数据出错，因此每个事务都需要重试。</translation>
    </message>
    <message>
        <source>One request at a time</source>
        <translation>一次只处理一个请求</translation>
    </message>
    <message>
        <source>All of these sessions take one named lock, whatever rows they work on.</source>
        <translation>所有这些会话都取同一个命名锁，无论处理哪些行。</translation>
    </message>
    <message>
        <source>They no longer run side by side at all, though readers and other code are not stopped. Every one has to release the lock on every path.</source>
        <translation>它们完全不能并行了，但读取者和其他代码不受影响。每个会话都必须在所有路径上释放该锁。</translation>
    </message>
    <message>
        <source>LOCK TABLES</source>
        <translation>LOCK TABLES</translation>
    </message>
    <message>
        <source>Each session locks the tables for writing, and unlocks them when it is done.</source>
        <translation>每个会话以写模式锁表，完成后解锁。</translation>
    </message>
    <message>
        <source>It stops the whole table, readers included. An error path that skips UNLOCK TABLES leaves the table locked for as long as the connection lives, which in a pool is a long time.</source>
        <translation>它会阻塞整张表，包括读取者。如果某条出错路径漏掉 UNLOCK TABLES，只要连接还在，表就一直被锁；在连接池中这会很久。</translation>
    </message>
    <message>
        <source>innodb_autoinc_lock_mode = 2</source>
        <translation>innodb_autoinc_lock_mode = 2</translation>
    </message>
    <message>
        <source>In this mode no statement takes the AUTO-INC lock.</source>
        <translation>在此模式下没有语句会取 AUTO-INC 锁。</translation>
    </message>
    <message>
        <source>A restart, ids with holes, and a row-based binary log.</source>
        <translation>需要重启；ID 会有空洞；二进制日志必须使用行格式。</translation>
    </message>
    <message>
        <source>It is a setting of the server, which LockScope does not change.</source>
        <translation>这是服务器的设置，LockScope 不会修改它。</translation>
    </message>
    <message>
        <source>Write these rows on one node</source>
        <translation>只在一个节点上写这些行</translation>
    </message>
    <message>
        <source>On one node the two transactions wait for each other instead of aborting.</source>
        <translation>在同一节点上，两个事务会互相等待而不是中止。</translation>
    </message>
    <message>
        <source>That node takes all of these writes.</source>
        <translation>该节点承担所有这些写入。</translation>
    </message>
    <message>
        <source>The sandbox is not a cluster.</source>
        <translation>沙箱不是集群。</translation>
    </message>
    <message>
        <source>Retry the whole transaction</source>
        <translation>重试整个事务</translation>
    </message>
    <message>
        <source>Whatever else you change, be ready for error 1213: the server has rolled back the whole transaction, so run all of it again, reads included, a few times at most. After error 1205 only the statement has failed, so roll back first. Retrying just the failed statement loses or doubles the work before it.</source>
        <translation>无论还做了什么修改，都要准备好处理 1213 错误：服务器已回滚整个事务，所以要把它连同读取一起重新执行，最多几次。1205 错误只让该语句失败，所以要先回滚。只重试失败的那条语句会丢失或重复之前的工作。</translation>
    </message>
    <message>
        <source>The work is done twice, and must have no effects outside the database. It does nothing for wrong data that raises no error.</source>
        <translation>工作要做两遍，且不能有数据库之外的副作用。对不报错的错误数据它无能为力。</translation>
    </message>
    <message>
        <source>It is a change to the application: it does not prevent a deadlock, but survives it.</source>
        <translation>这是对应用程序的修改：它不能防止死锁，只能在死锁后恢复。</translation>
    </message>
    <message>
        <source>INSERT ... SELECT locks the rows that it reads</source>
        <translation>INSERT ... SELECT 会锁定它读取的行</translation>
    </message>
    <message>
        <source>{} of {} only reads {}, but at REPEATABLE READ it takes a shared lock on every record that it reads there, and keeps it until the transaction ends. Writers of those rows wait for it, and it waits for them.</source>
        <translation>{1} 的 {0} 只是读取 {2}，但在 REPEATABLE READ 下，它会对读到的每条记录加共享锁，并保持到事务结束。这些行的写入者要等它，它也要等他们。</translation>
    </message>
    <message>
        <source>A foreign key carries a change on to the child rows</source>
        <translation>外键把修改传递到子行</translation>
    </message>
    <message>
        <source>A child row&apos;s foreign key share-locks its parent</source>
        <translation>子行的外键对父行加共享锁</translation>
    </message>
    <message>
        <source>{} of {} names only {}, but has to check or change the rows of {} that refer to it, and so needs the {}. It goes from parent to child, against anyone who holds a child and wants the parent.</source>
        <translation>{1} 的 {0} 只提到 {2}，却必须检查或修改 {3} 中引用它的行，因此需要 {4}。它从父行走向子行，与持有子行又想要父行的会话方向相反。</translation>
    </message>
    <message>
        <source>{} of {} names only {}, but the check that its parent row exists needs the {}, until the transaction ends. Any number of sessions can share that lock, and then none of them can update the parent.</source>
        <translation>{1} 的 {0} 只提到 {2}，但检查父行是否存在需要 {3}，直到事务结束。任意多个会话都能共享这个锁，之后谁都无法更新父行。</translation>
    </message>
    <message>
        <source>The foreign key is deduced, since the tables&apos; definitions are not known. A trigger can take the same locks.</source>
        <translation>由于不知道表定义，外键是推断出来的。触发器也可能加同样的锁。</translation>
    </message>
    <message>
        <source>A unique key is deleted and inserted again</source>
        <translation>唯一键被删除后又重新插入</translation>
    </message>
    <message>
        <source>A deleted record stays in {} until it is purged. To check for a duplicate, an insert of the same key takes a shared lock on it, and in a secondary index on the record after it and their gaps. So {} of {} meets locks on keys other than its own, and waits for {}.</source>
        <translation>已删除的记录在被清除之前仍留在 {0} 中。为了检查重复，插入同一个键时会对它加共享锁；在二级索引中还会锁定其后的记录及它们的间隙。因此 {2} 的 {1} 会遇到其他键上的锁，并等待 {3}。</translation>
    </message>
    <message>
        <source>Upserts on different keys collide on gaps</source>
        <translation>不同键上的 upsert 在间隙上冲突</translation>
    </message>
    <message>
        <source>{} has a unique key besides its primary key. When ON DUPLICATE KEY UPDATE or REPLACE meets a duplicate there, it locks that record together with the gap before it, and on MySQL 8 also the end of the primary key. Those locks last until the transaction ends, even at READ COMMITTED.</source>
        <translation>{} 除主键外还有一个唯一键。ON DUPLICATE KEY UPDATE 或 REPLACE 在那里遇到重复时，会锁定该记录及其前面的间隙，在 MySQL 8 上还会锁定主键的末尾。即使在 READ COMMITTED 下，这些锁也保持到事务结束。</translation>
    </message>
    <message>
        <source>{} of {} has to insert into such a gap, in {}, and waits for {} although they use different keys.</source>
        <translation>{1} 的 {0} 必须插入 {2} 中这样的间隙，因此要等待 {3}，尽管它们用的是不同的键。</translation>
    </message>
    <message>
        <source>A duplicate key leaves a shared lock behind</source>
        <translation>重复键留下了共享锁</translation>
    </message>
    <message>
        <source>An insert that meets an existing or uncommitted key takes a shared lock on it, also with INSERT IGNORE, and keeps it until its transaction ends: here the {}.</source>
        <translation>插入遇到已存在或未提交的键时会对它加共享锁（INSERT IGNORE 也一样），并保持到事务结束：这里是 {}。</translation>
    </message>
    <message>
        <source>When the first inserter rolls back, all who waited for it get their shared locks at once. Each then has to insert into the gap that the others have locked.</source>
        <translation>第一个插入者回滚时，所有等待它的会话同时得到共享锁。随后每个会话都要插入被其他会话锁定的间隙。</translation>
    </message>
    <message>
        <source>Several sessions hold that shared lock, and each then asks for an exclusive one, which the others&apos; shared locks forbid.</source>
        <translation>多个会话持有该共享锁，随后各自请求排他锁，而其他会话的共享锁不允许这样做。</translation>
    </message>
    <message>
        <source>The report does not show what took the shared locks. A read in share mode would leave the same ones.</source>
        <translation>报告没有显示是什么语句加了共享锁。共享模式的读取也会留下同样的锁。</translation>
    </message>
    <message>
        <source>A shared lock is taken first, and an exclusive one later</source>
        <translation>先加共享锁，后加排他锁</translation>
    </message>
    <message>
        <source>{} took the {}, with {}. Shared locks do not conflict, so nobody waited then. But an exclusive lock has to wait for every other lock on the record: {} waits for {} to let go, and {} asks for the same record before it does.</source>
        <translation>{0} 通过 {2} 取得了 {1}。共享锁彼此兼容，所以当时没有人等待。但排他锁要求该记录上的其他锁全部消失：{3} 等待 {4} 释放，而 {5} 在释放之前又请求了同一条记录。</translation>
    </message>
    <message>
        <source>A shared lock comes from a read in share mode or at SERIALIZABLE, from a foreign key check for a child row, or from an insert that met a duplicate key.</source>
        <translation>共享锁来自共享模式或 SERIALIZABLE 下的读取、子行的外键检查，或遇到重复键的插入。</translation>
    </message>
    <message>
        <source>Two statements reach one row through different indexes</source>
        <translation>两条语句通过不同的索引访问同一行</translation>
    </message>
    <message>
        <source>the row ({})</source>
        <translation>行（{}）</translation>
    </message>
    <message>
        <source>a row</source>
        <translation>某一行</translation>
    </message>
    <message>
        <source>{0} and {1} both need {2} of {3}, and lock its two index records in opposite orders. {0} has the record in {4}, and needs the one in {5} because it changes or deletes that index&apos;s entry. {1} came through {5}: it has that record, and needs the one in {4}.</source>
        <translation>{0} 和 {1} 都需要 {3} 的{2}，却以相反的顺序锁定它的两条索引记录。{0} 持有 {4} 中的记录，又因为要修改或删除 {5} 的条目而需要其中的记录。{1} 是从 {5} 进来的：它持有那条记录，并需要 {4} 中的记录。</translation>
    </message>
    <message>
        <source> and </source>
        <translation> 和 </translation>
    </message>
    <message>
        <source>The plan of {} is an index merge of {}: it locks records in each of them, for other rows too, before it gets to the row.</source>
        <translation>{} 的执行计划是 {} 的索引合并：在到达该行之前，它会在每个索引中锁定记录，包括其他行的记录。</translation>
    </message>
    <message>
        <source>{} has {} table handles open for a statement on one table, which points to an index merge.</source>
        <translation>{} 为单表语句打开了 {} 个表句柄，这说明可能使用了索引合并。</translation>
    </message>
    <message>
        <source>A statement takes its locks one at a time, so this needs no transaction: two single statements are enough.</source>
        <translation>语句是逐个加锁的，所以这不需要事务：两条单独的语句就够了。</translation>
    </message>
    <message>
        <source>{} wants the {}, which {} has</source>
        <translation>{} 想要 {}，而它由 {} 持有</translation>
    </message>
    <message>
        <source>The same rows are locked in different orders</source>
        <translation>以不同的顺序锁定相同的行</translation>
    </message>
    <message>
        <source>Each holds a row that another needs next. Had they all locked the rows in one order, the later ones would simply have waited.</source>
        <translation>每个会话都持有另一个会话接下来需要的行。如果都按同一顺序加锁，后来者只需等待即可。</translation>
    </message>
    <message>
        <source>{} (changed: {})</source>
        <translation>{}（已修改：{}）</translation>
    </message>
    <message>
        <source>LockScope cannot write this fix for these statements. Make the change in the scenario, and test it as your own fix.</source>
        <translation>LockScope 无法为这些语句写出此修复。请在场景中自行修改，并作为你自己的修复方案来测试。</translation>
    </message>
    <message>
        <source>-- Session {}</source>
        <translation>-- 会话 {}</translation>
    </message>
    <message>
        <source>-- only if {}
</source>
        <translation>-- 仅当 {}
</translation>
    </message>
    <message>
        <source>Two sessions look for a row, find none, and both insert it</source>
        <translation>两个会话查找同一行，都没找到，于是都插入了它</translation>
    </message>
    <message>
        <source>{} (step {}) and {} (step {}) each looked in {} for {} before the other had inserted it. Nothing that they locked stops the other, so both went on to insert.</source>
        <translation>{}（步骤 {}）和 {}（步骤 {}）都在对方插入之前到 {} 中查找 {}。它们加的锁都挡不住对方，于是都继续插入。</translation>
    </message>
    <message>
        <source>The unique key refused the second row, so that session has to handle a duplicate key error.</source>
        <translation>唯一键拒绝了第二行，所以该会话必须处理重复键错误。</translation>
    </message>
    <message>
        <source>No unique key covers ({}), so the server accepted both rows, with no wait and no error. Only a unique key can refuse the second.</source>
        <translation>没有唯一键覆盖（{}），所以服务器接受了两行，既没有等待也没有报错。只有唯一键才能拒绝第二行。</translation>
    </message>
    <message>
        <source>One update overwrites another</source>
        <translation>一次更新覆盖了另一次</translation>
    </message>
    <message>
        <source>{0} (step {1}) and {2} (step {3}) both read {4}.{5} before either had changed it. Each computed a new value from what it had read, and wrote that back. The write of {2} in step {6} replaced that of {0}, with no error.</source>
        <translation>{0}（步骤 {1}）和 {2}（步骤 {3}）都在任何一方修改之前读取了 {4}.{5}。双方各自根据读到的值算出新值并写回。{2} 在步骤 {6} 的写入覆盖了 {0} 的写入，且没有报错。</translation>
    </message>
    <message>
        <source>A plain SELECT takes no lock, in a transaction or not, so nothing kept the value from changing between the read and the write.</source>
        <translation>无论是否在事务中，普通 SELECT 都不加锁，所以没有什么能阻止该值在读与写之间改变。</translation>
    </message>
    <message>
        <source>Write skew: each session changes what the other has just read</source>
        <translation>写偏斜：每个会话都修改了对方刚读过的数据</translation>
    </message>
    <message>
        <source>{} decided from {}, and {} from its own read in step {}. Each then changed something that the other had read. They wrote different rows, so no lock made either wait, and together they did what neither would have done after seeing the other&apos;s change.</source>
        <translation>{} 根据 {} 做出决定，{} 则根据自己在步骤 {} 的读取。随后各自修改了对方读过的内容。它们写的是不同的行，所以没有锁让谁等待；合在一起，它们做了任何一方看到对方的修改后都不会做的事。</translation>
    </message>
    <message>
        <source>A statement locks gaps in every partition</source>
        <translation>一条语句锁定了每个分区中的间隙</translation>
    </message>
    <message>
        <source>{} does not narrow {}, by which {} is partitioned. So it searches all {} partitions, and locks a gap in each, even where it finds no row. {} waits for the {}.</source>
        <translation>{0} 没有限定 {2} 的分区列 {1}。因此它搜索全部 {3} 个分区，即使找不到行，也在每个分区中锁定一个间隙。{4} 在等待 {5}。</translation>
    </message>
    <message>
        <source>InnoDB locks what a statement reads, not what it changes, so at REPEATABLE READ this one locks every record and every gap of {}. That is why {} waits for {}.</source>
        <translation>InnoDB 锁定的是语句读取的内容，而不是修改的内容，所以在 REPEATABLE READ 下它锁定了 {} 的每条记录和每个间隙。这就是 {} 等待 {} 的原因。</translation>
    </message>
    <message>
        <source>A number compared with a text column defeats its index</source>
        <translation>数字与文本列比较导致索引失效</translation>
    </message>
    <message>
        <source>In {}, the text column {} is compared with the number {}. The server has to convert every row&apos;s value, and cannot use the index.</source>
        <translation>在 {} 中，文本列 {} 与数字 {} 比较。服务器必须转换每一行的值，无法使用索引。</translation>
    </message>
    <message>
        <source>A scan with no usable index locks the whole table</source>
        <translation>没有可用索引的扫描锁定了整张表</translation>
    </message>
    <message>
        <source>The plan of {} reads all of {}.</source>
        <translation>{} 的执行计划读取了整个 {}。</translation>
    </message>
    <message>
        <source>No index of {} starts with a column that {} searches by.</source>
        <translation>{} 没有任何索引以 {} 的搜索列开头。</translation>
    </message>
    <message>
        <source>Workers fight over the head of a queue</source>
        <translation>工作进程争抢队首</translation>
    </message>
    <message>
        <source>Each worker runs {}, and so each goes for the same first row of {}. They wait in line for it although other rows are free. Changing that row&apos;s state then moves its index record, through gaps that the waiting workers have asked for.</source>
        <translation>每个工作进程都执行 {}，因此都去取 {} 的同一个第一行。尽管其他行是空闲的，它们仍排队等这一行。随后修改该行的状态会移动它的索引记录，而途经的间隙已被等待中的进程请求。</translation>
    </message>
    <message>
        <source>the gap at the end of {}.{}</source>
        <translation>{}.{} 末尾的间隙</translation>
    </message>
    <message>
        <source>the gap before ({}) in {}.{}</source>
        <translation>{1}.{2} 中（{0}）之前的间隙</translation>
    </message>
    <message>
        <source>Sessions lock a gap, and then insert into it</source>
        <translation>会话先锁定间隙，再向其中插入</translation>
    </message>
    <message>
        <source>A lock on a gap stops an insert</source>
        <translation>间隙上的锁挡住了插入</translation>
    </message>
    <message>
        <source>{} has to insert into {}, and queues behind {}, whose own waiting request covers that gap.</source>
        <translation>{} 必须插入 {}，并排在 {} 之后，后者仍在等待的请求覆盖了该间隙。</translation>
    </message>
    <message>
        <source>{} has to insert into {}. {} locked that gap, with {}. At REPEATABLE READ a locking search locks the gaps that it passes, even when it finds no row.</source>
        <translation>{0} 必须插入 {1}。{2} 通过 {3} 锁定了该间隙。在 REPEATABLE READ 下，加锁的搜索即使找不到行，也会锁定它经过的间隙。</translation>
    </message>
    <message>
        <source>Gap locks do not conflict with each other, so several sessions can hold the same gap without waiting. They stop only inserts, and then each waits for the other.</source>
        <translation>间隙锁彼此不冲突，所以多个会话可以不经等待地持有同一间隙。间隙锁只阻止插入，于是双方互相等待。</translation>
    </message>
    <message>
        <source>A replicated write aborted a local transaction</source>
        <translation>复制来的写入中止了本地事务</translation>
    </message>
    <message>
        <source>Two nodes of the cluster changed the same rows at once. The write that was already certified wins, and the local transaction gets a deadlock error although nobody waited in a circle.</source>
        <translation>集群的两个节点同时修改了相同的行。已通过认证的写入获胜，本地事务得到死锁错误，尽管并没有循环等待。</translation>
    </message>
    <message>
        <source>The queue for one lock grew too long to search</source>
        <translation>一个锁的等待队列长到无法搜索</translation>
    </message>
    <message>
        <source>So many transactions were waiting that the server gave up looking for a cycle, and rolled the newest one back. The cause is the pile-up on one hot row or table.</source>
        <translation>等待的事务太多，服务器放弃了查找环，并回滚了最新的事务。原因是某个热点行或表上的堆积。</translation>
    </message>
    <message>
        <source>A deadlock on a table&apos;s definition</source>
        <translation>表定义上的死锁</translation>
    </message>
    <message>
        <source>{} waits to get {} to itself, until every open transaction that has used it ends. One of those then asked for a stronger lock on the table, and queued behind {}.</source>
        <translation>{} 要独占 {}，必须等所有用过该表的未结束事务结束。其中一个事务随后请求该表上更强的锁，排在了 {} 之后。</translation>
    </message>
    <message>
        <source>Statements pile up behind a metadata lock</source>
        <translation>语句堆积在元数据锁之后</translation>
    </message>
    <message>
        <source>{} holds a metadata lock on {}. A transaction keeps one on every table that it has used, even for a plain SELECT, until it ends; LOCK TABLES keeps one until UNLOCK TABLES. {} of {} has to wait for that.</source>
        <translation>{0} 持有 {1} 上的元数据锁。事务对用过的每张表（即使只是普通 SELECT）都保持该锁直到结束；LOCK TABLES 则保持到 UNLOCK TABLES。{3} 的 {2} 必须等待它。</translation>
    </message>
    <message>
        <source>While {} waits, every new statement on the table queues behind it, reads included: here {}. The session to end is {}.</source>
        <translation>在 {} 等待期间，该表上的每条新语句（包括读取）都排在它后面：这里是 {}。应当结束的会话是 {}。</translation>
    </message>
    <message>
        <source>Named locks are taken in opposite orders</source>
        <translation>以相反的顺序获取命名锁</translation>
    </message>
    <message>
        <source>A named lock is in use</source>
        <translation>命名锁正被占用</translation>
    </message>
    <message>
        <source>{} waits in GET_LOCK for &apos;{}&apos;, which {} holds. Only RELEASE_LOCK or the end of the connection frees a named lock; COMMIT and ROLLBACK do not.</source>
        <translation>{} 在 GET_LOCK 中等待“{}”，它由 {} 持有。只有 RELEASE_LOCK 或连接结束才能释放命名锁；COMMIT 和 ROLLBACK 不能。</translation>
    </message>
    <message>
        <source>Inserts wait for the table&apos;s AUTO-INC lock</source>
        <translation>插入在等待表的 AUTO-INC 锁</translation>
    </message>
    <message>
        <source>{} waits for the AUTO-INC lock of {}. Unless innodb_autoinc_lock_mode is 2, an insert whose number of rows is not known in advance, such as INSERT ... SELECT, keeps that lock until the statement ends. If it waits for a row meanwhile, every other insert into the table waits too.</source>
        <translation>{} 在等待 {} 的 AUTO-INC 锁。除非 innodb_autoinc_lock_mode 为 2，行数无法预知的插入（如 INSERT ... SELECT）会持有该锁直到语句结束。如果它在此期间等待某一行，该表的其他插入也都要等待。</translation>
    </message>
    <message>
        <source>An open transaction holds a lock while it does nothing</source>
        <translation>未结束的事务无所事事却持有锁</translation>
    </message>
    <message>
        <source>{} waits for the {}. {} is running no statement, but its transaction is still open, and row locks last until COMMIT or ROLLBACK.</source>
        <translation>{} 在等待 {}。{} 没有在执行语句，但它的事务尚未结束，而行锁要保持到 COMMIT 或 ROLLBACK。</translation>
    </message>
    <message>
        <source>UPDATE performance_schema.setup_consumers SET ENABLED = &apos;YES&apos; WHERE NAME IN (&apos;global_instrumentation&apos;, &apos;thread_instrumentation&apos;, &apos;events_statements_current&apos;, &apos;events_statements_history&apos;);</source>
        <translation>UPDATE performance_schema.setup_consumers SET ENABLED = &apos;YES&apos; WHERE NAME IN (&apos;global_instrumentation&apos;, &apos;thread_instrumentation&apos;, &apos;events_statements_current&apos;, &apos;events_statements_history&apos;);</translation>
    </message>
    <message>
        <source>start the server with performance_schema=ON, and run {}</source>
        <translation>以 performance_schema=ON 启动服务器，并执行 {}</translation>
    </message>
    <message>
        <source>GRANT SELECT ON performance_schema.* TO {};</source>
        <translation>GRANT SELECT ON performance_schema.* TO {};</translation>
    </message>
    <message>
        <source>A transaction&apos;s earlier statements are shown only if a poll saw them running. To show them all: {}</source>
        <translation>事务之前的语句只有在轮询时正好在运行才会显示。要全部显示：{}</translation>
    </message>
    <message>
        <source>The rows of {} cannot be read now without queueing behind a metadata lock. Try again later, or save without rows.</source>
        <translation>现在读取 {} 的行会排在元数据锁之后。请稍后再试，或不带行保存。</translation>
    </message>
    <message>
        <source>The rows were read after the incident, without those that it inserted.</source>
        <translation>这些行是在事故之后读取的，不含事故中插入的行。</translation>
    </message>
    <message>
        <source>Captured deadlock</source>
        <translation>捕获的死锁</translation>
    </message>
    <message>
        <source>Captured lock wait timeout</source>
        <translation>捕获的锁等待超时</translation>
    </message>
    <message>
        <source>Captured lock wait</source>
        <translation>捕获的锁等待</translation>
    </message>
    <message>
        <source>{} is {}</source>
        <translation>{} 是 {}</translation>
    </message>
    <message>
        <source>Captured on {}: {}.</source>
        <translation>捕获自 {}：{}。</translation>
    </message>
    <message>
        <source>At this moment no session is known to wait for another. Pick a deadlock, a timeout or a wait.</source>
        <translation>此刻没有已知的会话在等待其他会话。请选择一个死锁、超时或等待。</translation>
    </message>
    <message>
        <source>Statements of {} may have been missed.</source>
        <translation>可能漏掉了 {} 的一些语句。</translation>
    </message>
    <message>
        <source>The server cut the statement of {} short. Raise performance_schema_max_sql_text_length, and capture again.</source>
        <translation>服务器截断了 {} 的语句。请调大 performance_schema_max_sql_text_length 后重新捕获。</translation>
    </message>
    <message>
        <source>A statement of {} is left out, since the server cut it short: {}</source>
        <translation>{} 的一条语句被服务器截断，已略去：{}</translation>
    </message>
    <message>
        <source>The definition of {} was not captured. Add it to the setup.</source>
        <translation>没有捕获到 {} 的定义。请把它加入 setup。</translation>
    </message>
    <message>
        <source>Two schemas have a table {} in this incident, and a scenario has only one schema.</source>
        <translation>此事故中有两个库都含有表 {}，而场景只有一个库。</translation>
    </message>
    <message>
        <source>No deadlock, timeout or wait was captured, so there is nothing to make a scenario of.</source>
        <translation>没有捕获到死锁、超时或等待，因此无法生成场景。</translation>
    </message>
    <message>
        <source>Earlier statements of {} may have been missed.</source>
        <translation>可能漏掉了 {} 更早的语句。</translation>
    </message>
    <message>
        <source>Deadlock of {}.</source>
        <translation>{} 发生死锁。</translation>
    </message>
    <message>
        <source> {} was rolled back.</source>
        <translation>{} 已被回滚。</translation>
    </message>
    <message>
        <source>Deadlocks between two polls are not counted. To count them: SET GLOBAL innodb_monitor_enable = &apos;lock_deadlocks&apos;;</source>
        <translation>两次轮询之间的死锁不会被统计。要统计它们：SET GLOBAL innodb_monitor_enable = &apos;lock_deadlocks&apos;;</translation>
    </message>
    <message>
        <source>{} happened between two polls. The server keeps only its latest report.</source>
        <translation>两次轮询之间发生了 {}。服务器只保留最近一份报告。</translation>
    </message>
    <message>
        <source>The server counted a timeout just as the wait of {} ended. So this wait most likely timed out.</source>
        <translation>{} 的等待结束时服务器正好统计到一次超时。认为就是这次等待，是推断。</translation>
    </message>
    <message>
        <source>a lock</source>
        <translation>某个锁</translation>
    </message>
    <message>
        <source>{} timed out waiting for {}.</source>
        <translation>{} 等待 {} 超时。</translation>
    </message>
    <message>
        <source>{} most likely timed out waiting for {}.</source>
        <translation>{} 很可能在等待 {} 时超时了。</translation>
    </message>
    <message>
        <source>The server counted {} that began and ended between two polls.</source>
        <translation>服务器统计到 {}，但没有轮询查看过其等待。</translation>
    </message>
    <message>
        <source>Statements of {} may have been missed before this one.</source>
        <translation>在这条语句之前，可能漏掉了 {} 的一些语句。</translation>
    </message>
    <message>
        <source>The capture ended.</source>
        <translation>捕获已结束。</translation>
    </message>
    <message>
        <source>{} happened between polls. The server keeps only its latest report, so only their number is known.</source>
        <translation>轮询之间发生了 {}。服务器只保留最近一份报告，所以只知道数量。</translation>
    </message>
    <message>
        <source>Nothing was killed. Another client reads the list of transactions so often that the server never refreshes it, so the session could not be checked.</source>
        <translation>没有终止任何东西。另一个客户端读取事务列表过于频繁，服务器从不刷新它，因此无法核对该会话。</translation>
    </message>
    <message>
        <source>has ended</source>
        <translation>已经结束</translation>
    </message>
    <message>
        <source>is no longer in the same transaction</source>
        <translation>已不在同一个事务中</translation>
    </message>
    <message>
        <source>has moved on to another statement</source>
        <translation>已经在执行另一条语句</translation>
    </message>
    <message>
        <source>has changed more rows</source>
        <translation>又修改了更多的行</translation>
    </message>
    <message>
        <source>A transaction around it stays open, and keeps its locks.</source>
        <translation>它所在的事务保持打开，并保留其锁。</translation>
    </message>
    <message>
        <source>It has no open InnoDB transaction.</source>
        <translation>它没有未结束的 InnoDB 事务。</translation>
    </message>
    <message>
        <source>Nothing was killed: {} is not running a statement.</source>
        <translation>没有终止任何东西：{} 没有在执行语句。</translation>
    </message>
    <message>
        <source>Nothing was killed: {} {}.</source>
        <translation>没有终止任何东西：{} {}。</translation>
    </message>
    <message>
        <source>Nothing was killed: {}</source>
        <translation>没有终止任何东西：{}</translation>
    </message>
    <message>
        <source>The server does not say who is in the way of sessions in the state &apos;{}&apos;. It is often the oldest open transaction, or a LOCK TABLES.</source>
        <translation>服务器没有说明是谁挡住了处于“{}”状态的会话。通常是最老的未结束事务，或某个 LOCK TABLES。</translation>
    </message>
    <message>
        <source>{} is not read, since the read would queue behind a metadata lock.</source>
        <translation>没有读取 {}，因为读取会排在元数据锁之后。</translation>
    </message>
    <message>
        <source>{} is not read: {}</source>
        <translation>没有读取 {}：{}</translation>
    </message>
    <message>
        <source>The definition of {} and the keys next to locked ones are not shown. To show them: GRANT SELECT ON {}.{} TO {};</source>
        <translation>不显示 {} 的定义以及被锁键的相邻键。要显示：GRANT SELECT ON {}.{} TO {};</translation>
    </message>
    <message>
        <source>Capture of {}</source>
        <translation>{} 的捕获</translation>
    </message>
    <message>
        <source>The capture began.</source>
        <translation>捕获已开始。</translation>
    </message>
    <message>
        <source> The server has restarted.</source>
        <translation>服务器已重启。</translation>
    </message>
    <message>
        <source>Connected again. Nothing is known of the last {:.1f} s.{}</source>
        <translation>已重新连接。最近 {:.1f} 秒的情况不得而知。{}</translation>
    </message>
    <message>
        <source>{} holds about {} row locks. They are not listed, since reading them would stall the server.</source>
        <translation>{} 持有约 {} 个行锁。读取它们会使服务器停顿，因此未列出。</translation>
    </message>
    <message>
        <source>The locks of some sessions are not listed, since reading them could stall the server.</source>
        <translation>读取某些会话的锁可能使服务器停顿，因此未列出。</translation>
    </message>
    <message>
        <source>The server does not say which of {} is in the way: it gives all readers the same id.</source>
        <translation>服务器没有说明 {} 中是谁挡住了：它给所有读取者相同的 ID。</translation>
    </message>
    <message>
        <source>So many sessions wait that only the longest waits were looked into.</source>
        <translation>等待的会话太多，只查看了等待最久的那些。</translation>
    </message>
    <message>
        <source>Of sessions that queue on one record with the same statement, only the first was looked into. The requests of the others are inferred, and what they hold is not listed.</source>
        <translation>用同一语句在同一条记录上排队的会话中，只查看了第一个。其余会话的请求是推断的，它们持有的锁未列出。</translation>
    </message>
    <message>
        <source>Nobody waits.</source>
        <translation>没有会话在等待。</translation>
    </message>
    <message>
        <source>{} waits for {}.</source>
        <translation>{} 在等待 {}。</translation>
    </message>
    <message>
        <source>{} sessions wait for {}.</source>
        <translation>{} 个会话在等待 {}。</translation>
    </message>
    <message>
        <source>Row lock waits may be out of date: another client reads information_schema.innodb_trx so often that the server never refreshes it.</source>
        <translation>行锁等待可能已过时：另一个客户端读取 information_schema.innodb_trx 过于频繁，服务器从不刷新它。</translation>
    </message>
    <message>
        <source>Several statements ran between two polls. These are the locks after the last of them.</source>
        <translation>两次轮询之间执行了多条语句。这是最后一条之后的锁。</translation>
    </message>
    <message>
        <source> (error {})</source>
        <translation>（错误 {}）</translation>
    </message>
    <message>
        <source> (not finished)</source>
        <translation>（未完成）</translation>
    </message>
    <message>
        <source>The option {} cannot be honoured. Name the authority&apos;s certificate with ssl-ca.</source>
        <translation>无法满足选项 {}。请用 ssl-ca 指定颁发机构的证书。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a port number.</source>
        <translation>“{}”不是端口号。</translation>
    </message>
    <message>
        <source>The server&apos;s address has to look like mysql://user@host:3306. Write special characters in a password as %XX.</source>
        <translation>服务器地址的格式必须像 mysql://user@host:3306。密码中的特殊字符请写成 %XX。</translation>
    </message>
    <message>
        <source>The server&apos;s address has an unknown option, &apos;{}&apos;. It can have {}.</source>
        <translation>服务器地址中有未知选项“{}”。可用的选项有 {}。</translation>
    </message>
    <message>
        <source>The protocol has to be TCP or SOCKET, not &apos;{}&apos;.</source>
        <translation>协议必须是 TCP 或 SOCKET，而不是“{}”。</translation>
    </message>
    <message>
        <source>A socket reaches only localhost, not {}.</source>
        <translation>套接字只能连接 localhost，不能连接 {}。</translation>
    </message>
    <message>
        <source>{} is damaged. Make it again with mysql_config_editor.</source>
        <translation>{} 已损坏。请用 mysql_config_editor 重新生成。</translation>
    </message>
    <message>
        <source>Cannot read {}: {}.</source>
        <translation>无法读取 {}：{}。</translation>
    </message>
    <message>
        <source>{} is open to other users, so it is not read. Run chmod 600 on it.</source>
        <translation>{} 对其他用户开放，因此不予读取。请对它执行 chmod 600。</translation>
    </message>
    <message>
        <source>{} is not read: the includes are nested too deeply.</source>
        <translation>没有读取 {}：include 嵌套太深。</translation>
    </message>
    <message>
        <source>{}, line {}: a group, such as [client], has to come first.</source>
        <translation>{} 第 {} 行：必须先有一个组，例如 [client]。</translation>
    </message>
    <message>
        <source>There is no login path &apos;{}&apos;. `mysql_config_editor print --all` lists them.{}</source>
        <translation>没有登录路径“{}”。可用 `mysql_config_editor print --all` 列出。{}</translation>
    </message>
    <message>
        <source>No option file has a group such as [client{}].</source>
        <translation>没有任何选项文件含有 [client{}] 这样的组。</translation>
    </message>
    <message>
        <source>Cannot write {}. Check its permissions, and that the disk has room.</source>
        <translation>无法写入 {}。请检查权限以及磁盘空间。</translation>
    </message>
    <message>
        <source>There is no profile &apos;{}&apos;. Profiles are saved in the window&apos;s connection dialog.</source>
        <translation>没有连接配置“{}”。连接配置在窗口的连接对话框中保存。</translation>
    </message>
    <message>
        <source>There is no profile &apos;{}&apos;, only {}.</source>
        <translation>没有连接配置“{}”，只有 {}。</translation>
    </message>
    <message>
        <source>A profile needs a name.</source>
        <translation>连接配置需要一个名称。</translation>
    </message>
    <message>
        <source>The keychain did not give the password of &apos;{}&apos;: {}</source>
        <translation>密钥环没有给出“{}”的密码：{}</translation>
    </message>
    <message>
        <source>The keychain did not take the password, so it will be asked for each time: {}</source>
        <translation>密钥环没有接受该密码，因此每次都会询问：{}</translation>
    </message>
    <message>
        <source>A tunnel needs the program ssh. Install the package openssh-client.</source>
        <translation>隧道需要 ssh 程序。请安装 openssh-client 软件包。</translation>
    </message>
    <message>
        <source>No local port is free for the tunnel.</source>
        <translation>没有空闲的本地端口可用于隧道。</translation>
    </message>
    <message>
        <source>The ssh gateway has to look like user@host:port, or be a name from ~/.ssh/config; &apos;{}&apos; is neither.</source>
        <translation>ssh 网关的格式必须像 user@host:port，或是 ~/.ssh/config 中的名称；“{}”两者都不是。</translation>
    </message>
    <message>
        <source>stuck session</source>
        <translation>会话卡住</translation>
    </message>
    <message>
        <source>anomaly</source>
        <translation>数据异常</translation>
    </message>
    <message>
        <source>check &apos;{}&apos; fails</source>
        <translation>检查“{}”失败</translation>
    </message>
    <message>
        <source>clean</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>The search ran out of time after {} interleavings. --budget gives it more.</source>
        <translation>搜索在尝试 {} 种交错方式后时间用尽。可用 --budget 延长。</translation>
    </message>
    <message>
        <source>The final data could not be compared with the results of running the sessions one after another.</source>
        <translation>未能把最终数据与各会话的每一种依次执行结果进行比较。</translation>
    </message>
    <message>
        <source>Some interleavings depend on timing inside the server, and could not be repeated.</source>
        <translation>有些交错方式取决于服务器内部的时序，无法重现。</translation>
    </message>
    <message>
        <source>{} records</source>
        <translation>{} 条记录</translation>
    </message>
    <message>
        <source>{} or more records</source>
        <translation>至少 {} 条记录</translation>
    </message>
    <message>
        <source>not drawn</source>
        <translation>未绘制</translation>
    </message>
    <message>
        <source>Graphviz could not lay out the lock graph. Is its `dot` layout plugin installed?</source>
        <translation>Graphviz 无法为锁图布局。是否已安装其 `dot` 布局插件？</translation>
    </message>
    <message>
        <source>the whole table</source>
        <translation>整张表</translation>
    </message>
    <message>
        <source>the table&apos;s definition</source>
        <translation>表定义</translation>
    </message>
    <message>
        <source>named lock</source>
        <translation>命名锁</translation>
    </message>
    <message>
        <source>end of a page (supremum)</source>
        <translation>页末尾（supremum）</translation>
    </message>
    <message>
        <source>end of the index (supremum)</source>
        <translation>索引末尾（supremum）</translation>
    </message>
    <message>
        <source>{} more</source>
        <translation>另有 {} 个</translation>
    </message>
    <message>
        <source>sessions</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>{} more records</source>
        <translation>另有 {} 条记录</translation>
    </message>
    <message>
        <source>Not listed</source>
        <translation>未列出</translation>
    </message>
    <message>
        <source>some lock</source>
        <translation>某个锁</translation>
    </message>
    <message>
        <source>waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>not listed</source>
        <translation>未列出</translation>
    </message>
    <message>
        <source>This server has no collation {}, so {} stands in for it. Some text may sort differently.</source>
        <translation>此服务器没有排序规则 {}，因此用 {} 代替。部分文本的排序可能不同。</translation>
    </message>
    <message>
        <source>{} is defined more than once. The first definition is used.</source>
        <translation>{} 被定义了多次。将使用第一个定义。</translation>
    </message>
    <message>
        <source>The partitioning of {} cannot be read, and is left out.</source>
        <translation>无法读取 {} 的分区方式，已略去。</translation>
    </message>
    <message>
        <source>{} refuses a definition of {}: {}</source>
        <translation>{} 拒绝了 {} 的定义：{}</translation>
    </message>
    <message>
        <source>There is no CREATE TABLE statement in {}.</source>
        <translation>{} 中没有 CREATE TABLE 语句。</translation>
    </message>
    <message>
        <source>The server has no table {}.{} that this account can see.</source>
        <translation>服务器上没有此账户可见的表 {}.{}。</translation>
    </message>
    <message>
        <source>A status never names the blocker. It lists the locks that are held only with innodb_status_output_locks=ON; the oldest transaction is the usual suspect.</source>
        <translation>状态输出从不指明阻塞者。只有 innodb_status_output_locks=ON 时它才列出已持有的锁；最老的事务通常最可疑。</translation>
    </message>
    <message>
        <source>The list of transactions is cut short, so some may be missing.</source>
        <translation>事务列表被截断，可能有缺失。</translation>
    </message>
    <message>
        <source> on {}.</source>
        <translation>，涉及 {}。</translation>
    </message>
    <message>
        <source>There is no deadlock and no lock wait in this text. An error log has deadlocks only with innodb_print_all_deadlocks=ON.</source>
        <translation>这段文本中没有死锁，也没有锁等待。只有 innodb_print_all_deadlocks=ON 时错误日志才包含死锁。</translation>
    </message>
    <message>
        <source>This recording is a summary. Read with other files, only its examples are counted.</source>
        <translation>此录制文件是摘要。与其他文件一起读取时，只统计其中的示例。</translation>
    </message>
    <message>
        <source>{} for a lock when the status was taken.</source>
        <translation>获取状态时，有 {}锁。</translation>
    </message>
    <message>
        <source>{} is a scenario, not a report. `lockscope replay` runs it.</source>
        <translation>{} 是场景，不是报告。可用 `lockscope replay` 运行它。</translation>
    </message>
    <message>
        <source>standard input</source>
        <translation>标准输入</translation>
    </message>
    <message>
        <source>The gzip data ends early, so the rest of the file is missing.</source>
        <translation>gzip 数据提前结束，文件的其余部分缺失。</translation>
    </message>
    <message>
        <source>Pasted report</source>
        <translation>粘贴的报告</translation>
    </message>
    <message>
        <source>Masked replay</source>
        <translation>已脱敏的回放</translation>
    </message>
    <message>
        <source>Masked capture</source>
        <translation>已脱敏的捕获</translation>
    </message>
    <message>
        <source>Masked report</source>
        <translation>已脱敏的报告</translation>
    </message>
    <message>
        <source>There is no lesson &apos;{}&apos;. `lockscope lessons` lists them.</source>
        <translation>没有课程“{}”。可用 `lockscope lessons` 列出课程。</translation>
    </message>
    <message>
        <source>(all further kinds)</source>
        <translation>（其余所有类别）</translation>
    </message>
    <message>
        <source>There are more than {} kinds of deadlock. The rest are counted as one group.</source>
        <translation>死锁超过 {} 类。其余的合并计为一组。</translation>
    </message>
    <message>
        <source>A request queues behind an earlier conflicting request, even one that is still waiting itself.</source>
        <translation>请求要排在更早的冲突请求之后，即使那个请求自己还在等待。</translation>
    </message>
    <message>
        <source>An insert waits for any lock on its gap, shared or exclusive.</source>
        <translation>插入要等待其间隙上的任何锁，无论共享还是排他。</translation>
    </message>
    <message>
        <source>A named lock has one holder at a time.</source>
        <translation>命名锁同一时间只有一个持有者。</translation>
    </message>
    <message>
        <source>A {} metadata lock conflicts with a {} one, which lasts until its transaction ends or its tables are unlocked.</source>
        <translation>{} 元数据锁与 {} 元数据锁冲突，后者保持到其事务结束或解锁表为止。</translation>
    </message>
    <message>
        <source>A table lock in mode {} conflicts with one in mode {}.</source>
        <translation>{} 模式的表锁与 {} 模式的表锁冲突。</translation>
    </message>
    <message>
        <source>An exclusive (X) lock on a record shuts out every other lock on that record.</source>
        <translation>记录上的排他（X）锁排斥该记录上的所有其他锁。</translation>
    </message>
    <message>
        <source>An exclusive (X) lock has to wait until every shared (S) lock on the record is gone.</source>
        <translation>排他（X）锁必须等到记录上的所有共享（S）锁消失。</translation>
    </message>
    <message>
        <source>It covers the gap between two pages of the index, and stops only inserts.</source>
        <translation>它覆盖索引两个页之间的间隙，只阻止插入。</translation>
    </message>
    <message>
        <source>It covers the gap after the last record, and stops only inserts.</source>
        <translation>它覆盖最后一条记录之后的间隙，只阻止插入。</translation>
    </message>
    <message>
        <source>It covers the record alone, not the gap before it.</source>
        <translation>它只覆盖记录本身，不含其前面的间隙。</translation>
    </message>
    <message>
        <source>It covers the gap before the record, not the record, and stops only inserts.</source>
        <translation>它覆盖记录前面的间隙，不含记录本身，只阻止插入。</translation>
    </message>
    <message>
        <source>It covers the record and the gap before it.</source>
        <translation>它覆盖记录及其前面的间隙。</translation>
    </message>
    <message>
        <source>It marks an insert into the gap before the record, and blocks no other session.</source>
        <translation>它声明要向记录前面的间隙插入，不阻止任何人。</translation>
    </message>
    <message>
        <source>It marks that the transaction locks rows, and blocks only locks on the whole table.</source>
        <translation>它声明要加行锁，只阻止针对整张表的锁。</translation>
    </message>
    <message>
        <source>It covers the whole table.</source>
        <translation>它覆盖整张表。</translation>
    </message>
    <message>
        <source>It reserves the table&apos;s counter until the statement ends.</source>
        <translation>它占用表的计数器，直到语句结束。</translation>
    </message>
    <message>
        <source>It guards the table&apos;s definition.</source>
        <translation>它保护表的定义。</translation>
    </message>
    <message>
        <source>It lasts until RELEASE_LOCK or the end of the connection; COMMIT does not free it.</source>
        <translation>它保持到 RELEASE_LOCK 或连接结束；COMMIT 不会释放它。</translation>
    </message>
    <message>
        <source>an unnamed object</source>
        <translation>未命名的对象</translation>
    </message>
    <message>
        <source>{} lock on {}</source>
        <translation>{1} 上的 {0} 锁</translation>
    </message>
    <message>
        <source>{} holds the {}.</source>
        <translation>{} 持有 {}。</translation>
    </message>
    <message>
        <source>{} is paused at a breakpoint, first in line for the {}.</source>
        <translation>{} 停在断点处，排在第一位等待 {}。</translation>
    </message>
    <message>
        <source>{} waits for the {}.</source>
        <translation>{} 在等待 {}。</translation>
    </message>
    <message>
        <source>Step {} took it.</source>
        <translation>由步骤 {} 取得。</translation>
    </message>
    <message>
        <source>Step {} asked for it.</source>
        <translation>由步骤 {} 请求。</translation>
    </message>
    <message>
        <source>Inferred: the lock on a record that a transaction has changed is implicit, and the server lists it only once someone runs into it.</source>
        <translation>推断：事务修改过的记录上的锁是隐式的，只有当别人撞上它时服务器才会列出。</translation>
    </message>
    <message>
        <source>Inferred: the server did not list it.</source>
        <translation>推断：服务器没有列出它。</translation>
    </message>
    <message>
        <source>The record is marked as deleted, and carries locks until it is purged.</source>
        <translation>该记录已标记删除，在被清除之前仍带有锁。</translation>
    </message>
    <message>
        <source>{} waits for a lock.</source>
        <translation>{} 在等待某个锁。</translation>
    </message>
    <message>
        <source>{} The server does not say who holds it.</source>
        <translation>{}服务器没有说明是谁持有它。</translation>
    </message>
    <message>
        <source>{} {} stands in its way, with a lock that the server does not list.</source>
        <translation>{}{} 以一个服务器未列出的锁挡住了它。</translation>
    </message>
    <message>
        <source> since step {}</source>
        <translation>（自步骤 {} 起）</translation>
    </message>
    <message>
        <source>{} {} holds {} there{}. {}</source>
        <translation>{}{} 在那里持有 {}{}。{}</translation>
    </message>
    <message>
        <source>{} {} is ahead in the queue with {}. {}</source>
        <translation>{}{} 以 {} 排在队列前面。{}</translation>
    </message>
    <message>
        <source>skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>still waiting</source>
        <translation>仍在等待</translation>
    </message>
    <message>
        <source>not sent</source>
        <translation>未发送</translation>
    </message>
    <message>
        <source>error {}: {}</source>
        <translation>错误 {}：{}</translation>
    </message>
    <message>
        <source>done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>victim</source>
        <translation>被回滚</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>in transaction</source>
        <translation>事务中</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>{}, inferred</source>
        <translation>{}（推断）</translation>
    </message>
    <message>
        <source>key not shown</source>
        <translation>键未显示</translation>
    </message>
    <message>
        <source> (cut)</source>
        <translation>（已截断）</translation>
    </message>
    <message>
        <source> (guess)</source>
        <translation>（猜测）</translation>
    </message>
    <message>
        <source>{} and {}</source>
        <translation>{} 和 {}</translation>
    </message>
    <message>
        <source>it waited, then </source>
        <translation>它先等待，然后 </translation>
    </message>
    <message>
        <source>step {} ({}): {}</source>
        <translation>步骤 {}（{}）：{}</translation>
    </message>
    <message>
        <source>step {}: {}</source>
        <translation>步骤 {}：{}</translation>
    </message>
    <message>
        <source>The server cut the list of locks of {} short: the InnoDB monitor prints at most 10 lock structures for a transaction.</source>
        <translation>服务器截断了 {} 的锁列表：InnoDB 监视器对每个事务最多输出 10 个锁结构。</translation>
    </message>
    <message>
        <source>MySQL 5.7 does not list the shared locks of {} until it writes, or somebody waits for them.</source>
        <translation>在 {} 写入或有人等待它之前，MySQL 5.7 不会列出它的共享锁。</translation>
    </message>
    <message>
        <source>Deadlock between {}. The server rolls back {}.</source>
        <translation>{} 之间发生死锁。服务器回滚了 {}。</translation>
    </message>
    <message>
        <source>there is no table {}</source>
        <translation>没有表 {}</translation>
    </message>
    <message>
        <source>{} has no index {}</source>
        <translation>{} 没有索引 {}</translation>
    </message>
    <message>
        <source>it would change the result of SKIP LOCKED or NOWAIT</source>
        <translation>这会改变 SKIP LOCKED 或 NOWAIT 的结果</translation>
    </message>
    <message>
        <source>a statement cannot be paused in an index with a prefix, an expression or a hidden row id</source>
        <translation>语句无法在含前缀、表达式或隐藏行 ID 的索引上暂停</translation>
    </message>
    <message>
        <source>its key has to be ({})</source>
        <translation>它的键必须是（{}）</translation>
    </message>
    <message>
        <source>an open transaction has inserted or locked that record</source>
        <translation>一个未结束的事务已插入或锁定了该记录</translation>
    </message>
    <message>
        <source>there is no such record</source>
        <translation>没有这条记录</translation>
    </message>
    <message>
        <source>The tables are set up. Nobody holds a lock yet.</source>
        <translation>表已建好。还没有会话持有锁。</translation>
    </message>
    <message>
        <source>Step {}: {} did not get the record at which it paused, since another session holds it or was served first.</source>
        <translation>步骤 {}：{} 没有得到它暂停处的记录，因为另一个会话持有它或先得到了它。</translation>
    </message>
    <message>
        <source>{} skips step {}: its condition is false.</source>
        <translation>{} 跳过步骤 {}：条件为假。</translation>
    </message>
    <message>
        <source>Step {} of {} fails as the deadlock&apos;s victim.</source>
        <translation>{1} 的步骤 {0} 作为死锁的牺牲者而失败。</translation>
    </message>
    <message>
        <source>{} runs step {}: {}.</source>
        <translation>{} 执行步骤 {}：{}。</translation>
    </message>
    <message>
        <source>Step {} of {} ends: {}.</source>
        <translation>{1} 的步骤 {0} 结束：{2}。</translation>
    </message>
    <message>
        <source>{} resumes.</source>
        <translation>{} 继续执行。</translation>
    </message>
    <message>
        <source>{} is paused in step {}, just before it takes the {}.</source>
        <translation>{} 暂停在第 {} 步，即将获取{}。</translation>
    </message>
    <message>
        <source>{} waits for {} in step {}.</source>
        <translation>{0} 在步骤 {2} 中等待 {1}。</translation>
    </message>
    <message>
        <source>it returned {}</source>
        <translation>返回了 {}</translation>
    </message>
    <message>
        <source>it did not return a single value</source>
        <translation>没有返回单个值</translation>
    </message>
    <message>
        <source>{} still waited for {} in step {}.</source>
        <translation>{0} 仍在步骤 {2} 中等待 {1}。</translation>
    </message>
    <message>
        <source>{} was never resumed in step {}.</source>
        <translation>{} 在步骤 {} 中一直没有继续。</translation>
    </message>
    <message>
        <source>The sessions have ended.</source>
        <translation>各会话已结束。</translation>
    </message>
    <message>
        <source>The check &apos;{}&apos; fails.</source>
        <translation>检查“{}”失败。</translation>
    </message>
    <message>
        <source>Every check passes.</source>
        <translation>所有检查都通过。</translation>
    </message>
    <message>
        <source>{}: {}</source>
        <translation>{}：{}</translation>
    </message>
    <message>
        <source> (and at {} more)</source>
        <translation>（另有 {} 处）</translation>
    </message>
    <message>
        <source>Step {} cannot stop at {}{}.</source>
        <translation>步骤 {} 无法停在 {}{}。</translation>
    </message>
    <message>
        <source>connection {}</source>
        <translation>连接 {}</translation>
    </message>
    <message>
        <source>The server would not interrupt step {}, so it may have run after the others ended.</source>
        <translation>服务器不肯中断步骤 {}，所以它可能在其他会话结束后执行了。</translation>
    </message>
    <message>
        <source>The records of {} are those of an earlier step: reading them now would wait for a metadata lock.</source>
        <translation>{} 的记录来自较早的步骤：现在读取会等待元数据锁。</translation>
    </message>
    <message>
        <source>{} has more than {} rows, so its implicit locks are not inferred, and only some neighbours are shown.</source>
        <translation>{} 超过 {} 行，因此不推断其隐式锁，且只显示部分相邻记录。</translation>
    </message>
    <message>
        <source>The report names transaction ({}) as the victim, but does not show it.</source>
        <translation>报告指明事务（{}）是牺牲者，但没有显示它。</translation>
    </message>
    <message>
        <source>The report does not say which transaction was rolled back.</source>
        <translation>报告没有说明哪个事务被回滚。</translation>
    </message>
    <message>
        <source>The victim is shown as printed, but it is not the lightest transaction. Some MariaDB releases name the survivor instead.</source>
        <translation>牺牲者按报告原样显示，但它不是最轻的事务。某些 MariaDB 版本写的其实是幸存者。</translation>
    </message>
    <message>
        <source>The server gave up searching a long queue and rolled this transaction back. No cycle is proved.</source>
        <translation>服务器放弃搜索过长的队列并回滚了此事务。并未证实存在环。</translation>
    </message>
    <message>
        <source>This is a Galera conflict: a replicated write aborted a local transaction. It is not a cycle.</source>
        <translation>这是 Galera 冲突：复制来的写入中止了本地事务。它不是环。</translation>
    </message>
    <message>
        <source>Only one transaction of this deadlock is in the text.</source>
        <translation>文本中只有此死锁的一个事务。</translation>
    </message>
    <message>
        <source>The report does not show what {0} holds. Older servers print only two members of a longer cycle, so {1} may wait for {0} through a third transaction.</source>
        <translation>报告没有显示 {0} 持有什么。较旧的服务器对较长的环只输出两个成员，所以 {1} 可能是经由第三个事务在等待 {0}。</translation>
    </message>
    <message>
        <source>The statement of {} is cut short.</source>
        <translation>{} 的语句被截断。</translation>
    </message>
    <message>
        <source>The statement of {} is not in the report.</source>
        <translation>报告中没有 {} 的语句。</translation>
    </message>
    <message>
        <source>The lock that {} waited for is not in the report.</source>
        <translation>报告中没有 {} 等待的锁。</translation>
    </message>
    <message>
        <source>A report shows each transaction&apos;s last statement only. An earlier one may have taken the locks that it holds.</source>
        <translation>报告只显示每个事务的最后一条语句。它持有的锁可能是更早的语句加的。</translation>
    </message>
    <message>
        <source>Line {}: these transactions do not close a cycle, so part of the deadlock is missing.</source>
        <translation>第 {} 行：这些事务没有构成环，因此死锁的一部分缺失。</translation>
    </message>
    <message>
        <source>The definition of {} does not fit the records of its index {}, so those keys are guesses.</source>
        <translation>{} 的定义与其索引 {} 的记录不符，因此这些键是猜测的。</translation>
    </message>
    <message>
        <source>Without the definition of {}, its keys are guesses.</source>
        <translation>没有 {} 的定义，它的键是猜测的。</translation>
    </message>
    <message>
        <source>A key of {}.{} is cut short.</source>
        <translation>{}.{} 的一个键被截断。</translation>
    </message>
    <message>
        <source>The report does not show which records of {}.{} were locked.</source>
        <translation>报告没有显示 {}.{} 的哪些记录被锁定。</translation>
    </message>
    <message>
        <source>line {} is longer than {} MB, which no report is.</source>
        <translation>第 {} 行超过 {} MB，没有报告会这么长。</translation>
    </message>
    <message>
        <source>This is MySQL&apos;s JSON log, which notes that a deadlock happened but leaves out its transactions. Add log_sink_internal to log_error_services, and set innodb_print_all_deadlocks=ON.</source>
        <translation>这是 MySQL 的 JSON 日志，它只记下发生了死锁，不含其事务。请把 log_sink_internal 加入 log_error_services，并设置 innodb_print_all_deadlocks=ON。</translation>
    </message>
    <message>
        <source>line {}: a statement is longer than {} MB, which no server prints.</source>
        <translation>第 {} 行：语句超过 {} MB，没有服务器会输出这么长的语句。</translation>
    </message>
    <message>
        <source>line {}: one transaction takes more than {} MB, which no server prints.</source>
        <translation>第 {} 行：一个事务超过 {} MB，没有服务器会输出这么多。</translation>
    </message>
    <message>
        <source>part of the report was left out here.</source>
        <translation>报告在此处有一部分被省略。</translation>
    </message>
    <message>
        <source>this lock cannot be read, and is left out.</source>
        <translation>无法读取这个锁，已略去。</translation>
    </message>
    <message>
        <source>this lock does not end in `waiting`, so the line is cut and its kind may be wrong.</source>
        <translation>这个锁不以 `waiting` 结尾，说明该行被截断，锁的类型可能有误。</translation>
    </message>
    <message>
        <source>this record&apos;s fields are damaged or missing, so its key may be incomplete.</source>
        <translation>这条记录的字段损坏或缺失，它的键可能不完整。</translation>
    </message>
    <message>
        <source>line {}: a deadlock has more than {} transactions, which no server prints.</source>
        <translation>第 {} 行：一个死锁有超过 {} 个事务，没有服务器会这样输出。</translation>
    </message>
    <message>
        <source>Line {}: {}</source>
        <translation>第 {} 行：{}</translation>
    </message>
    <message>
        <source>Further warnings are left out.</source>
        <translation>其余警告已省略。</translation>
    </message>
    <message>
        <source>Cannot open {}: {}.</source>
        <translation>无法打开 {}：{}。</translation>
    </message>
    <message>
        <source>its gzip data is damaged</source>
        <translation>其 gzip 数据已损坏</translation>
    </message>
    <message>
        <source>{} is larger than {} MB, the limit for this kind of file.</source>
        <translation>{} 超过此类文件 {} MB 的上限。</translation>
    </message>
    <message>
        <source>This report shows no cycle of waits, so there is none to reproduce.</source>
        <translation>此报告没有显示等待环，因此没有可复现的内容。</translation>
    </message>
    <message>
        <source>The report shows only one transaction of the deadlock.</source>
        <translation>报告只显示了死锁中的一个事务。</translation>
    </message>
    <message>
        <source>The foreign key {} is left out, since {} has no definition.</source>
        <translation>外键 {} 已略去，因为 {} 没有定义。</translation>
    </message>
    <message>
        <source>The definition of the table {} is missing.</source>
        <translation>缺少表 {} 的定义。</translation>
    </message>
    <message>
        <source>The definition of {} has no index {}.</source>
        <translation>{} 的定义中没有索引 {}。</translation>
    </message>
    <message>
        <source>The statement of {} is cut short in the report, so its end is a guess.</source>
        <translation>报告中 {} 的语句被截断，其结尾是猜测的。</translation>
    </message>
    <message>
        <source>The values for the placeholders of {} are guesses.</source>
        <translation>{} 的占位符取值是猜测的。</translation>
    </message>
    <message>
        <source>The statement of {} is not one that reads or writes rows: {}</source>
        <translation>{} 的语句不是读写行的语句：{}</translation>
    </message>
    <message>
        <source>{} waits at another key than in the report.</source>
        <translation>{} 等待的键与报告中的不同。</translation>
    </message>
    <message>
        <source>{} holds another kind of lock than in the report.</source>
        <translation>{} 持有的锁的类型与报告中的不同。</translation>
    </message>
    <message>
        <source>The statement of {} seems to run by another plan than in the report.</source>
        <translation>{} 的语句所用的执行计划似乎与报告中的不同。</translation>
    </message>
    <message>
        <source>The counts of locks and undo entries differ, so the real transactions did more, or other, work.</source>
        <translation>锁和 undo 条目的数量不同，说明真实事务做了更多或不同的工作。</translation>
    </message>
    <message>
        <source>MariaDB</source>
        <translation>MariaDB</translation>
    </message>
    <message>
        <source>MySQL 8 or later</source>
        <translation>MySQL 8 或更高版本</translation>
    </message>
    <message>
        <source>MySQL 5.7 or earlier</source>
        <translation>MySQL 5.7 或更早版本</translation>
    </message>
    <message>
        <source>The report is from {}, but it was tried on {}, which locks differently.</source>
        <translation>报告来自 {}，但尝试是在加锁方式不同的 {} 上进行的。</translation>
    </message>
    <message>
        <source>The statement of {} is cut short. Put the whole one in the report.</source>
        <translation>{} 的语句被截断。请把完整语句放入报告。</translation>
    </message>
    <message>
        <source>The report does not show which records were locked.</source>
        <translation>报告没有显示哪些记录被锁定。</translation>
    </message>
    <message>
        <source>The definition of {} does not fit the records in the report.</source>
        <translation>{} 的定义与报告中的记录不符。</translation>
    </message>
    <message>
        <source>One way to get the reported deadlock on {}</source>
        <translation>在 {} 上得到所报告死锁的一种方式</translation>
    </message>
    <message>
        <source>An attempt at the reported deadlock on {}</source>
        <translation>在 {} 上对所报告死锁的一次尝试</translation>
    </message>
    <message>
        <source>On {} this gives the waits of the report. Your application may get there another way:
compare what is marked as guessed with its code.</source>
        <translation>在 {} 上这会得到报告中的等待。你的应用程序可能是以别的方式走到这一步的：
请把标为猜测的部分与其代码对照。</translation>
    </message>
    <message>
        <source>On {} this does NOT give the reported deadlock. It is the closest attempt.</source>
        <translation>在 {} 上这并不会得到所报告的死锁。这是最接近的尝试。</translation>
    </message>
    <message>
        <source>The statement of {} does not run on these tables: {}</source>
        <translation>{} 的语句无法在这些表上执行：{}</translation>
    </message>
    <message>
        <source>It ran at this server&apos;s default isolation level, {}.</source>
        <translation>它在此服务器的默认隔离级别 {} 下运行。</translation>
    </message>
    <message>
        <source>guessed: filler for the optimizer</source>
        <translation>猜测：给优化器的填充数据</translation>
    </message>
    <message>
        <source>guessed</source>
        <translation>猜测</translation>
    </message>
    <message>
        <source>from the report</source>
        <translation>来自报告</translation>
    </message>
    <message>
        <source>from the report; guessed: {}</source>
        <translation>来自报告；猜测：{}</translation>
    </message>
    <message>
        <source>there are no steps. Add a line `-- steps`, and below it steps such as `A: BEGIN;`.</source>
        <translation>没有步骤。请添加一行 `-- steps`，并在其下写入 `A: BEGIN;` 这样的步骤。</translation>
    </message>
    <message>
        <source>this quote or comment is never closed.</source>
        <translation>这个引号或注释没有闭合。</translation>
    </message>
    <message>
        <source>there is a second `-- {}` section.</source>
        <translation>出现了第二个 `-- {}` 段。</translation>
    </message>
    <message>
        <source>this stands outside any section. Put `-- setup` above the tables, and `-- steps` above the steps.</source>
        <translation>这部分不属于任何段。请在表的上方写 `-- setup`，在步骤的上方写 `-- steps`。</translation>
    </message>
    <message>
        <source>the format has to be a number, such as `-- format: 1`.</source>
        <translation>格式必须是数字，例如 `-- format: 1`。</translation>
    </message>
    <message>
        <source>this scenario has format {}, and this LockScope reads up to format {}. Use a newer LockScope.</source>
        <translation>此场景的格式为 {}，而此 LockScope 最高只能读取格式 {}。请使用更新的 LockScope。</translation>
    </message>
    <message>
        <source>an `-- expect:` line stands above its step, on a line of its own.</source>
        <translation>`-- expect:` 必须单独成行，写在其步骤的上方。</translation>
    </message>
    <message>
        <source>this `-- expect:` line has no step below it.</source>
        <translation>这行 `-- expect:` 下面没有步骤。</translation>
    </message>
    <message>
        <source>a step cannot expect &apos;{}&apos;. It can expect: runs, waits, skipped, ok, deadlock, timeout, error N, N rows.</source>
        <translation>步骤不能预期“{}”。可以预期：runs、waits、skipped、ok、deadlock、timeout、error N、N rows。</translation>
    </message>
    <message>
        <source>a step starts with its session&apos;s name, as in `A: BEGIN;`.</source>
        <translation>步骤以会话名开头，如 `A: BEGIN;`。</translation>
    </message>
    <message>
        <source>a session&apos;s name cannot be empty.</source>
        <translation>会话名不能为空。</translation>
    </message>
    <message>
        <source>a `;` is missing after `resume`.</source>
        <translation>`resume` 之后缺少 `;`。</translation>
    </message>
    <message>
        <source>session {} has no `pause at` step to resume.</source>
        <translation>会话 {} 没有可继续的 `pause at` 步骤。</translation>
    </message>
    <message>
        <source>session {0} pauses again before `{0} resume;`.</source>
        <translation>会话 {0} 在 `{0} resume;` 之前再次暂停。</translation>
    </message>
    <message>
        <source>expected `:`, `if`, `pause at` or `resume` after the session&apos;s name, as in `A: BEGIN;`.</source>
        <translation>会话名之后应为 `:`、`if`、`pause at` 或 `resume`，如 `A: BEGIN;`。</translation>
    </message>
    <message>
        <source>this `if` has no `:` before its statement.</source>
        <translation>这个 `if` 在语句之前缺少 `:`。</translation>
    </message>
    <message>
        <source>this `if` has no condition.</source>
        <translation>这个 `if` 没有条件。</translation>
    </message>
    <message>
        <source>a breakpoint is written `pause at TABLE.INDEX (KEY)`.</source>
        <translation>断点的写法是 `pause at TABLE.INDEX (KEY)`。</translation>
    </message>
    <message>
        <source>this bracket is never closed.</source>
        <translation>这个括号没有闭合。</translation>
    </message>
    <message>
        <source>the breakpoint needs the key of a record.</source>
        <translation>断点需要一条记录的键。</translation>
    </message>
    <message>
        <source>a statement is missing here.</source>
        <translation>这里缺少语句。</translation>
    </message>
    <message>
        <source>a `;` is missing at the end of this statement.</source>
        <translation>这条语句的末尾缺少 `;`。</translation>
    </message>
    <message>
        <source>a check is written `its name: SELECT ...;`.</source>
        <translation>检查的写法是 `名称: SELECT ...;`。</translation>
    </message>
    <message>
        <source>line {}, column {}: {}</source>
        <translation>第 {} 行，第 {} 列：{}</translation>
    </message>
    <message>
        <source>performance_schema is off, so the holders of metadata and named locks are not shown. To show them, start the server with performance_schema=ON.</source>
        <translation>performance_schema 未开启，因此不显示元数据锁和命名锁的持有者。要显示，请以 performance_schema=ON 启动服务器。</translation>
    </message>
    <message>
        <source>The holders of metadata and named locks are not shown. To show them: GRANT SELECT ON performance_schema.* TO {};</source>
        <translation>不显示元数据锁和命名锁的持有者。要显示：GRANT SELECT ON performance_schema.* TO {};</translation>
    </message>
    <message>
        <source>The holders of metadata and named locks are not shown. To show them: UPDATE performance_schema.setup_instruments SET ENABLED = &apos;YES&apos; WHERE NAME = &apos;wait/lock/metadata/sql/mdl&apos;;</source>
        <translation>不显示元数据锁和命名锁的持有者。要显示：UPDATE performance_schema.setup_instruments SET ENABLED = &apos;YES&apos; WHERE NAME = &apos;wait/lock/metadata/sql/mdl&apos;;</translation>
    </message>
    <message>
        <source>Row locks are shown only where somebody waits for them. To show all: SET GLOBAL innodb_status_output_locks = ON;</source>
        <translation>只显示有人等待的行锁。要全部显示：SET GLOBAL innodb_status_output_locks = ON;</translation>
    </message>
    <message>
        <source>This account may not see locks. Have an administrator run: GRANT PROCESS ON *.* TO {0}; GRANT SELECT ON performance_schema.* TO {0};</source>
        <translation>此账户无权查看锁。请让管理员执行：GRANT PROCESS ON *.* TO {0}; GRANT SELECT ON performance_schema.* TO {0};</translation>
    </message>
    <message>
        <source>Check the user&apos;s name and password.</source>
        <translation>请检查用户名和密码。</translation>
    </message>
    <message>
        <source>Close some connections, or raise the server&apos;s limit.</source>
        <translation>请关闭一些连接，或调高服务器的上限。</translation>
    </message>
    <message>
        <source>Check the host&apos;s name.</source>
        <translation>请检查主机名。</translation>
    </message>
    <message>
        <source>Check that the server is running, and its host, port or socket.</source>
        <translation>请确认服务器正在运行，并检查主机、端口或套接字。</translation>
    </message>
    <message>
        <source>Qt&apos;s QMYSQL driver is missing. Install the package libqt6sql6-mysql.</source>
        <translation>缺少 Qt 的 QMYSQL 驱动。请安装 libqt6sql6-mysql 软件包。</translation>
    </message>
    <message>
        <source>Cannot connect to {}: {}. {}</source>
        <translation>无法连接到 {}：{}。{}</translation>
    </message>
    <message>
        <source>Cannot set up the connection to {}. Qt&apos;s QMYSQL driver has to be built on libmariadb.</source>
        <translation>无法设置到 {} 的连接。Qt 的 QMYSQL 驱动必须基于 libmariadb 构建。</translation>
    </message>
    <message>
        <source>The connection to {} is still busy with an abandoned statement.</source>
        <translation>到 {} 的连接仍忙于一条已放弃的语句。</translation>
    </message>
    <message>
        <source>The connection to {} was lost ({}). Check that the server is still running, and try again.</source>
        <translation>到 {} 的连接已断开（{}）。请确认服务器仍在运行，然后重试。</translation>
    </message>
    <message>
        <source>{} has not answered for {} s.</source>
        <translation>{} 已有 {} 秒没有响应。</translation>
    </message>
    <message>
        <source>{} (error {})</source>
        <translation>{}（错误 {}）</translation>
    </message>
    <message>
        <source>{} through {}</source>
        <translation>{}（经由 {}）</translation>
    </message>
    <message>
        <source>No MySQL or MariaDB server is installed for the sandbox. Install the packages mariadb-server-core and mariadb-client-core, or name a running server with --server.</source>
        <translation>没有为沙箱安装 MySQL 或 MariaDB 服务器。请安装 mariadb-server-core 和 mariadb-client-core 软件包，或用 --server 指定正在运行的服务器。</translation>
    </message>
    <message>
        <source>No server &apos;{}&apos; is installed. These are: {}. `./dev servers` installs more.</source>
        <translation>没有安装服务器“{}”。已安装的有：{}。可用 `./dev servers` 安装更多。</translation>
    </message>
    <message>
        <source>The server cut its list of locks short: the InnoDB monitor prints at most 1 MB.</source>
        <translation>服务器截断了锁列表：InnoDB 监视器最多输出 1 MB。</translation>
    </message>
    <message>
        <source>Cannot make a folder in {}: {}. Set TMPDIR to a folder that you can write to.</source>
        <translation>无法在 {} 中创建文件夹：{}。请把 TMPDIR 设为可写的文件夹。</translation>
    </message>
    <message>
        <source>Cannot start {}: {}.</source>
        <translation>无法启动 {}：{}。</translation>
    </message>
    <message>
        <source>Cannot prepare the sandbox in {}: {}. Set TMPDIR to a folder with 200 MB free.</source>
        <translation>无法在 {} 中准备沙箱：{}。请把 TMPDIR 设为有 200 MB 空闲空间的文件夹。</translation>
    </message>
    <message>
        <source>mariadb-install-db is missing. Install the packages mariadb-server-core and mariadb-client-core.</source>
        <translation>缺少 mariadb-install-db。请安装 mariadb-server-core 和 mariadb-client-core 软件包。</translation>
    </message>
    <message>
        <source>The sandbox server {} did not start. Another one can be picked with --sandbox. It said:
{}</source>
        <translation>沙箱服务器 {} 未能启动。可用 --sandbox 选择其他服务器。它的输出：
{}</translation>
    </message>
    <message>
        <source>this statement would act outside the scratch schema, which is allowed only in the sandbox.</source>
        <translation>这条语句会作用于临时库之外，只有在沙箱中才允许。</translation>
    </message>
    <message>
        <source>this statement names the schema {}. On your own server a scenario has to stay inside its scratch schema.</source>
        <translation>这条语句提到了库 {}。在你自己的服务器上，场景必须留在其临时库之内。</translation>
    </message>
    <message>
        <source>a statement that is built at run time cannot be checked to stay inside the scratch schema. Use the sandbox.</source>
        <translation>运行时才构造的语句无法检查是否留在临时库之内。请使用沙箱。</translation>
    </message>
    <message>
        <source>Cannot create a scratch schema: {}. Use a server that is not read-only, and have an administrator run: GRANT ALL ON `lockscope\_%`.* TO {};</source>
        <translation>无法创建临时库：{}。请使用非只读的服务器，并让管理员执行：GRANT ALL ON `lockscope\_%`.* TO {};</translation>
    </message>
    <message>
        <source>this setup statement failed on {}: {} (error {})</source>
        <translation>这条 setup 语句在 {} 上失败：{}（错误 {}）</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is unknown here; a newer LockScope may know it</source>
        <translation>这里不认识“{}”；更新的 LockScope 可能认识</translation>
    </message>
    <message>
        <source>an entry has the wrong form</source>
        <translation>某个条目的格式不对</translation>
    </message>
    <message>
        <source>Cannot write {}: the disk is full.</source>
        <translation>无法写入 {}：磁盘已满。</translation>
    </message>
    <message>
        <source>Cannot read or write {}: {}. Check that the disk has room.</source>
        <translation>无法读写 {}：{}。请确认磁盘还有空间。</translation>
    </message>
    <message>
        <source>Cannot use {}: {}.</source>
        <translation>无法使用 {}：{}。</translation>
    </message>
    <message>
        <source>an entry cannot be unpacked</source>
        <translation>某个条目无法解压</translation>
    </message>
    <message>
        <source>a deadlock is missing</source>
        <translation>缺少一个死锁</translation>
    </message>
    <message>
        <source>a moment is missing</source>
        <translation>缺少一个时刻</translation>
    </message>
    <message>
        <source>a transaction is missing</source>
        <translation>缺少一个事务</translation>
    </message>
    <message>
        <source>{} is damaged: {}. If it was copied, copy it again.</source>
        <translation>{} 已损坏：{}。如果它是复制来的，请重新复制。</translation>
    </message>
    <message>
        <source>entry {} of &apos;{}&apos; is missing</source>
        <translation>缺少“{1}”的条目 {0}</translation>
    </message>
    <message>
        <source>This moment is no longer in the file: its size limit keeps only the newest part.</source>
        <translation>此时刻已不在文件中：大小上限只保留最新的部分。</translation>
    </message>
    <message>
        <source>a lock is missing</source>
        <translation>缺少一个锁</translation>
    </message>
    <message>
        <source>{} is not a LockScope recording.</source>
        <translation>{} 不是 LockScope 录制文件。</translation>
    </message>
    <message>
        <source>{} was made by a newer LockScope: it has format {}, and this one reads up to format {}. Update LockScope to open it.</source>
        <translation>{} 由更新的 LockScope 生成：其格式为 {}，而此版本最高只能读取格式 {}。请升级 LockScope 后再打开。</translation>
    </message>
    <message>
        <source>entry {} of &apos;{}&apos; fails its checksum</source>
        <translation>“{1}”的条目 {0} 校验和不符</translation>
    </message>
    <message>
        <source>a frame is missing</source>
        <translation>缺少一帧</translation>
    </message>
    <message>
        <source>Only the newest part is kept: {} came before it.</source>
        <translation>只保留了最新的部分：在它之前还有 {}。</translation>
    </message>
    <message>
        <source>it is not an ordinary file</source>
        <translation>它不是普通文件</translation>
    </message>
    <message>
        <source>The steps as written do not show this. Another interleaving of them does: {}.</source>
        <translation>按书写顺序执行不会出现这种情况，但另一种交错方式会：{}。</translation>
    </message>
    <message>
        <source>None of the {} interleavings that can differ has a deadlock, a failed check or wrong data, on this data and this server.</source>
        <translation>在这份数据和这台服务器上，可能不同的 {} 种交错方式都没有死锁、检查失败或错误数据。</translation>
    </message>
    <message>
        <source>The search of other interleavings is incomplete, so the scenario may still go wrong. {}</source>
        <translation>对其他交错方式的搜索不完整，因此场景仍可能出问题。{}</translation>
    </message>
    <message>
        <source>It deadlocks</source>
        <translation>会发生死锁</translation>
    </message>
    <message>
        <source>A statement times out</source>
        <translation>有语句超时</translation>
    </message>
    <message>
        <source>A session is left waiting</source>
        <translation>有会话一直在等待</translation>
    </message>
    <message>
        <source>{} meets a new error, {} ({}),</source>
        <translation>{} 会遇到新的错误 {}（{}）</translation>
    </message>
    <message>
        <source>{} still waits</source>
        <translation>{} 仍会等待</translation>
    </message>
    <message>
        <source>The check &apos;{}&apos; fails</source>
        <translation>检查“{}”会失败</translation>
    </message>
    <message>
        <source>The final data differs from what the original gives when its sessions run one after another,</source>
        <translation>最终数据与原场景任何一种依次执行的结果都不同</translation>
    </message>
    <message>
        <source>{} does not have this syntax.</source>
        <translation>{} 不支持这种语法。</translation>
    </message>
    <message>
        <source>{} in at least one interleaving, on {}.</source>
        <translation>在 {1} 上，至少有一种交错方式下{0}。</translation>
    </message>
    <message>
        <source>The change cannot be set up: {}</source>
        <translation>无法应用此修改：{}</translation>
    </message>
    <message>
        <source>Nothing to fix was found</source>
        <translation>没有发现需要修复的问题</translation>
    </message>
    <message>
        <source>The data goes wrong, for no known reason</source>
        <translation>数据出错，原因不明</translation>
    </message>
    <message>
        <source>The final data differs from what the sessions give when they run one after another, in any order.</source>
        <translation>最终数据与各会话任何一种依次执行的结果都不同。</translation>
    </message>
    <message>
        <source>No change could be proven. Each one below says what refutes it, or why it is untested.</source>
        <translation>没有修改能得到验证。下面每一项都说明了被否定或未经验证的原因。</translation>
    </message>
    <message>
        <source>No interleaving deadlocks or gives wrong data, and no change could be proven to remove the wait. Short transactions keep it short.</source>
        <translation>没有任何交错方式会死锁或产生错误数据，也没有修改被证实能消除等待。事务越短，等待越短。</translation>
    </message>
    <message>
        <source>Step {} accounts for {} at this moment.</source>
        <translation>此刻有 {1}来自步骤 {0}。</translation>
    </message>
    <message>
        <source> Most likely taken by: {}</source>
        <translation>最可能由此语句取得：{}</translation>
    </message>
    <message>
        <source>The picture is too large for a PNG file. Export it as SVG.</source>
        <translation>图片太大，无法保存为 PNG。请导出为 SVG。</translation>
    </message>
    <message>
        <source>{}: the name must end in .svg, .png, .pdf, .dot, .md or .html, which picks the format.</source>
        <translation>{}：文件名必须以 .svg、.png、.pdf、.dot、.md 或 .html 结尾，由此决定格式。</translation>
    </message>
    <message>
        <source>There is nothing to export: no deadlock, no wait and no step.</source>
        <translation>没有可导出的内容：没有死锁、等待或步骤。</translation>
    </message>
    <message>
        <source>stuck</source>
        <translation>卡住</translation>
    </message>
    <message>
        <source>error {}</source>
        <translation>错误 {}</translation>
    </message>
    <message>
        <source>a check fails</source>
        <translation>有检查失败</translation>
    </message>
    <message>
        <source>no wait</source>
        <translation>无等待</translation>
    </message>
    <message>
        <source>deadlock victim</source>
        <translation>死锁牺牲者</translation>
    </message>
    <message>
        <source>waits, then {}</source>
        <translation>先等待，然后{}</translation>
    </message>
    <message>
        <source>No replay is running. Press Restart first.</source>
        <translation>没有正在进行的回放。请先按“重新开始”。</translation>
    </message>
    <message>
        <source>The server is still busy with the last step.</source>
        <translation>服务器仍在处理上一步。</translation>
    </message>
    <message>
        <source>{} waits for a lock, and can send nothing until it has it.</source>
        <translation>{} 在等待锁，得到之前不能发送任何内容。</translation>
    </message>
    <message>
        <source>{} is not paused.</source>
        <translation>{} 没有暂停。</translation>
    </message>
    <message>
        <source>{} is paused. Type resume first.</source>
        <translation>{} 已暂停。请先输入 resume。</translation>
    </message>
    <message>
        <source>{} deadlock</source>
        <translation>{} 个死锁</translation>
    </message>
    <message>
        <source>{} timeout</source>
        <translation>{} 次超时</translation>
    </message>
    <message>
        <source>{} wait</source>
        <translation>{} 次等待</translation>
    </message>
    <message>
        <source>{} lock wait timeout</source>
        <translation>{} 次锁等待超时</translation>
    </message>
    <message>
        <source>{} time</source>
        <translation>{} 次</translation>
    </message>
    <message>
        <source>{} lock wait</source>
        <translation>{} 次锁等待</translation>
    </message>
    <message>
        <source>{} row</source>
        <translation>{} 行</translation>
    </message>
    <message>
        <source>{} more deadlock</source>
        <translation>{} 个其他死锁</translation>
    </message>
    <message>
        <source>{} row change</source>
        <translation>{} 处行修改</translation>
    </message>
    <message>
        <source>{} row lock</source>
        <translation>{} 个行锁</translation>
    </message>
    <message>
        <source>{} session</source>
        <translation>{} 个会话</translation>
    </message>
    <message>
        <source>{} transaction waited</source>
        <translation>{} 个事务在等待</translation>
    </message>
    <message>
        <source>{} file</source>
        <translation>{} 个文件</translation>
    </message>
    <message>
        <source>{} moment</source>
        <translation>{} 个时刻</translation>
    </message>
    <message>
        <source>{} attempt</source>
        <translation>{} 次尝试</translation>
    </message>
    <message>
        <source>{} lock</source>
        <translation>{} 个锁</translation>
    </message>
    <message>
        <source>{} table definition</source>
        <translation>{} 个表定义</translation>
    </message>
    <message>
        <source>{} deadlocks</source>
        <translation>{} 个死锁</translation>
    </message>
    <message>
        <source>{} timeouts</source>
        <translation>{} 次超时</translation>
    </message>
    <message>
        <source>{} waits</source>
        <translation>{} 次等待</translation>
    </message>
    <message>
        <source>{} lock wait timeouts</source>
        <translation>{} 次锁等待超时</translation>
    </message>
    <message>
        <source>{} times</source>
        <translation>{} 次</translation>
    </message>
    <message>
        <source>{} lock waits</source>
        <translation>{} 次锁等待</translation>
    </message>
    <message>
        <source>{} rows</source>
        <translation>{} 行</translation>
    </message>
    <message>
        <source>{} more deadlocks</source>
        <translation>{} 个其他死锁</translation>
    </message>
    <message>
        <source>{} row changes</source>
        <translation>{} 处行修改</translation>
    </message>
    <message>
        <source>{} row locks</source>
        <translation>{} 个行锁</translation>
    </message>
    <message>
        <source>{} sessions</source>
        <translation>{} 个会话</translation>
    </message>
    <message>
        <source>{} transactions waited</source>
        <translation>{} 个事务在等待</translation>
    </message>
    <message>
        <source>{} files</source>
        <translation>{} 个文件</translation>
    </message>
    <message>
        <source>{} moments</source>
        <translation>{} 个时刻</translation>
    </message>
    <message>
        <source>{} attempts</source>
        <translation>{} 次尝试</translation>
    </message>
    <message>
        <source>{} locks</source>
        <translation>{} 个锁</translation>
    </message>
    <message>
        <source>{} table definitions</source>
        <translation>{} 个表定义</translation>
    </message>
    <message>
        <source>{} (most likely)</source>
        <translation>{}（很可能）</translation>
    </message>
    <message>
        <source>The statement of {} ({}) will fail, and its own changes will be undone:</source>
        <translation>{}（{}）的语句将失败，它自己的修改将被撤销：</translation>
    </message>
    <message>
        <source>The connection of {} ({}) will be closed, which frees its table locks and named locks.</source>
        <translation>{}（{}）的连接将被关闭，其表锁和命名锁随之释放。</translation>
    </message>
    <message>
        <source>Its transaction, {} s old, will be rolled back: {} undone, and about {} freed. The locks stay until the rollback ends.</source>
        <translation>它已持续 {} 秒的事务将被回滚：撤销 {}，释放约 {}。这些锁会保持到回滚结束。</translation>
    </message>
    <message>
        <source>The tunnel through {0} did not open: {1} Check that `ssh {2}` works without asking anything, with a key or an agent.</source>
        <translation>经由 {0} 的隧道未能打开：{1} 请确认 `ssh {2}` 能借助密钥或代理不经询问地登录。</translation>
    </message>
    <message>
        <source>This step did not do what the scenario expects of it, so its note does not apply here.</source>
        <translation>这一步的结果与场景的预期不符，因此它的说明在这里不适用。</translation>
    </message>
    <message>
        <source>{} record</source>
        <translation>{} 条记录</translation>
    </message>
    <message>
        <source>    earlier: {}</source>
        <translation>    之前：{}</translation>
    </message>
    <message>
        <source>{} is an input, and would be overwritten. Choose another name for --{}.</source>
        <translation>{} 是输入文件，会被覆盖。请为 --{} 另选一个名字。</translation>
    </message>
    <message>
        <source>{} is named for two outputs. They need different files.</source>
        <translation>{} 被指定给了两个输出。它们需要不同的文件。</translation>
    </message>
    <message>
        <source>standard output</source>
        <translation>标准输出</translation>
    </message>
    <message>
        <source>It did not run.</source>
        <translation>未运行。</translation>
    </message>
    <message>
        <source>The records of {} cannot be read: {}</source>
        <translation>无法读取 {} 的记录：{}</translation>
    </message>
    <message>
        <source>a capture is still recording into it</source>
        <translation>仍有捕获正在写入它</translation>
    </message>
    <message>
        <source>Not sent: {}</source>
        <translation>未发送：{}</translation>
    </message>
    <message>
        <source>The lock of {} in {} is shared, so it most likely comes from an earlier statement of its transaction.</source>
        <translation>{} 在 {} 上的锁是共享锁，因此很可能来自其事务中更早的语句。</translation>
    </message>
    <message>
        <source>The server listed some locks without their keys, since their pages were busy or not in its buffer pool.</source>
        <translation>服务器列出的部分锁没有键值，因为它们所在的页正被占用或不在缓冲池中。</translation>
    </message>
    <message>
        <source>The server does not say which reader is in the way: it gives all readers the same id.</source>
        <translation>服务器没有说明是哪个读取者挡住了：它给所有读取者相同的 ID。</translation>
    </message>
    <message>
        <source>The victim is taken from the server&apos;s statement history, since its report does not name the session that got the error.</source>
        <translation>牺牲者取自服务器的语句历史，因为其报告没有指出收到错误的会话。</translation>
    </message>
    <message>
        <source>Waiting caused, by the blocker&apos;s likely statement:</source>
        <translation>造成的等待（按阻塞者可能的语句）：</translation>
    </message>
    <message>
        <source>Waiting, by where it was:</source>
        <translation>等待（按位置）：</translation>
    </message>
    <message>
        <source>The scenario could not be checked: {}</source>
        <translation>无法验证该场景：{}</translation>
    </message>
    <message>
        <source>--keep goes with --rotate-size or --rotate-every.</source>
        <translation>--keep 须与 --rotate-size 或 --rotate-every 同用。</translation>
    </message>
    <message>
        <source>--rotate-size has to be at least {} MB.</source>
        <translation>--rotate-size 至少为 {} MB。</translation>
    </message>
    <message>
        <source>--events prints JSON already. Leave out --json.</source>
        <translation>--events 已输出 JSON，请去掉 --json。</translation>
    </message>
    <message>
        <source>untested</source>
        <translation>未验证</translation>
    </message>
    <message>
        <source>Run freely, unchanged: {}</source>
        <translation>不做改动，自由并发运行：{}</translation>
    </message>
    <message>
        <source>The application must: {}</source>
        <translation>应用程序必须：{}</translation>
    </message>
    <message>
        <source>Run freely: {}</source>
        <translation>自由并发运行：{}</translation>
    </message>
    <message>
        <source>In {} (untested; the SQL above is what was tested):</source>
        <translation>在 {} 中（未经测试；经过测试的是上面的 SQL）：</translation>
    </message>
    <message>
        <source>The fixes were tested on the logged transactions. `lockscope reproduce` shows them.</source>
        <translation>修复是在日志中的事务上测试的。`lockscope reproduce` 可以显示这些事务。</translation>
    </message>
    <message>
        <source>Afterwards: {}; {}</source>
        <translation>之后：{}; {}</translation>
    </message>
    <message>
        <source>    sent: {}</source>
        <translation>    发送：{}</translation>
    </message>
    <message>
        <source>    later: {}</source>
        <translation>    之后：{}</translation>
    </message>
    <message>
        <source>Its statement {} took the lock that is waited for. {}</source>
        <translation>它的第 {} 条语句加了被等待的锁。{}</translation>
    </message>
    <message>
        <source>--rounds and --for both say when to stop. Give only one.</source>
        <translation>--rounds 和 --for 都指定何时停止，请只给出一个。</translation>
    </message>
    <message>
        <source>--rounds takes a whole number, up to a billion.</source>
        <translation>--rounds 需要一个整数，最大为十亿。</translation>
    </message>
    <message>
        <source>A statement failed in every round, so its locks were never tested. `lockscope replay` names it.</source>
        <translation>有一条语句在每一轮都失败，因此它的锁没有参与竞跑。`lockscope replay` 会指出是哪一条。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>{} at {:.0f} a second: {} with a deadlock, {} with a timeout, {} with a failed check. Errors: {}.</source>
        <translation>{}，每秒 {:.0f} 轮：{} 轮死锁，{} 轮超时，{} 轮检查失败。错误：{}。</translation>
    </message>
    <message>
        <source>{} and {} in {}</source>
        <translation>{}、{}，归为 {}</translation>
    </message>
    <message>
        <source>, {} rolled back</source>
        <translation>，{} 次回滚</translation>
    </message>
    <message>
        <source>
Template {}: {} ×{}{}</source>
        <translation>
模板 {}：{} 次{}{}</translation>
    </message>
    <message>
        <source>The slow log has only slow statements. It needs long_query_time=0.</source>
        <translation>慢日志只含慢语句。需要设置 long_query_time=0。</translation>
    </message>
    <message>
        <source>{} transactions are not listed, since the log has too many different templates.</source>
        <translation>有 {} 个事务未列出，因为它们的模板超出了上限。</translation>
    </message>
    <message>
        <source>
The logged statements give this deadlock. None is guessed.</source>
        <translation>
日志中的语句产生了这个死锁，没有一条是猜测的。</translation>
    </message>
    <message>
        <source>--cut-down gives only the statements and rows that the deadlock needs.</source>
        <translation>--cut-down 只给出死锁所需的语句和行。</translation>
    </message>
    <message>
        <source>{} defines none of the report&apos;s tables.</source>
        <translation>{} 没有定义报告中的任何表。</translation>
    </message>
    <message>
        <source>--isolation needs a level such as read-committed or repeatable-read, not &apos;{}&apos;.</source>
        <translation>--isolation 需要 read-committed 或 repeatable-read 这样的级别，而不是“{}”。</translation>
    </message>
    <message>
        <source>{} is no baseline: it has no finding&apos;s id. --write-baseline makes one.</source>
        <translation>{} 不是基线文件：其中没有任何发现的 id。--write-baseline 可以生成一个。</translation>
    </message>
    <message>
        <source>Cannot make the folder {}: {}.</source>
        <translation>无法创建文件夹 {}：{}。</translation>
    </message>
    <message>
        <source>Found {}</source>
        <translation>发现 {}</translation>
    </message>
    <message>
        <source>Warning: {}</source>
        <translation>警告：{}</translation>
    </message>
    <message>
        <source>Give scan either query logs, or `--` and a command that runs the application.</source>
        <translation>请为 scan 提供查询日志，或者 `--` 加上运行应用的命令，二者选一。</translation>
    </message>
    <message>
        <source>A log does not define its tables. Give a dump of the database with --schema FILE.</source>
        <translation>日志不包含表的定义。请用 --schema FILE 提供数据库的转储文件。</translation>
    </message>
    <message>
        <source>A command runs against a sandbox, never against a server of yours. --sandbox picks its version.</source>
        <translation>命令只会针对沙箱运行，绝不会针对你的服务器。--sandbox 可以选择其版本。</translation>
    </message>
    <message>
        <source>{} does not define {}, so the transactions that lock there were not scanned.</source>
        <translation>{} 没有定义 {}，因此在那里加锁的事务未被扫描。</translation>
    </message>
    <message>
        <source>{} failed with exit status {}, so only what it sent until then was scanned.</source>
        <translation>{} 失败，退出状态为 {}，因此只扫描了此前发送的内容。</translation>
    </message>
    <message>
        <source>Waits: {}</source>
        <translation>等待：{}</translation>
    </message>
    <message>
        <source>From: {}</source>
        <translation>来源：{}</translation>
    </message>
    <message>
        <source>Assumes: {}</source>
        <translation>前提：{}</translation>
    </message>
    <message>
        <source>Proven fix: {}</source>
        <translation>已证明的修复：{}</translation>
    </message>
    <message>
        <source>No fix could be proven.</source>
        <translation>没有任何修复方案得到证明。</translation>
    </message>
    <message>
        <source>Transactions: {}. Templates: {}. Tried on {}: {} of {} combinations of transactions.</source>
        <translation>事务：{}。模板：{}。已在 {} 上尝试 {} 个事务组合（共 {} 个）。</translation>
    </message>
    <message>
        <source>No deadlock was found.</source>
        <translation>没有发现死锁。</translation>
    </message>
    <message>
        <source>Deadlocks found: {}.</source>
        <translation>发现的死锁：{}。</translation>
    </message>
    <message>
        <source>The baseline has {} of them.</source>
        <translation>其中 {} 个已在基线中。</translation>
    </message>
    <message>
        <source>The scan is incomplete.</source>
        <translation>扫描不完整。</translation>
    </message>
    <message>
        <source>[in the baseline]</source>
        <translation>[已在基线中]</translation>
    </message>
    <message>
        <source>Times that the log has these transactions: {}</source>
        <translation>这些事务在日志中出现的次数：{}</translation>
    </message>
    <message>
        <source>Scenario: {}</source>
        <translation>场景：{}</translation>
    </message>
    <message>
        <source>Undecided: {}</source>
        <translation>未判定：{}</translation>
    </message>
    <message>
        <source>Could not be decided, {} times: {} The first of them:</source>
        <translation>未判定，共 {} 项：{} 第一项：</translation>
    </message>
    <message>
        <source>and {} more</source>
        <translation>另有 {} 条</translation>
    </message>
    <message>
        <source>Kind {} of {}: reproducing it, and testing fixes.</source>
        <translation>第 {} 类（共 {} 类）：正在复现并测试修复。</translation>
    </message>
    <message>
        <source>A ticket has a page for each kind of deadlock, so --step does not go with --ticket.</source>
        <translation>工单为每类死锁各写一页，因此 --step 不能与 --ticket 同用。</translation>
    </message>
    <message>
        <source>One page for each kind of deadlock, with its cause and a tested fix, as md, html or pdf</source>
        <translation>每类死锁一页，含原因和经过测试的修复，格式为 md、html 或 pdf</translation>
    </message>
    <message>
        <source>With --ticket, reproduce nothing and test no fix</source>
        <translation>与 --ticket 同用时，不复现，也不测试修复</translation>
    </message>
    <message>
        <source>The locks on {} come from {}, not from a statement that names those rows.</source>
        <translation>{} 上的锁来自{}，而不是来自写明这些行的语句。</translation>
    </message>
    <message>
        <source>- {} -- moved</source>
        <translation>- {} -- 已移走</translation>
    </message>
    <message>
        <source>+ {} -- moved here</source>
        <translation>+ {} -- 移到此处</translation>
    </message>
    <message>
        <source>Take an empty result to mean that no job is free just now, not that there is none.</source>
        <translation>把空结果理解为暂时没有空闲任务，而不是没有任务。</translation>
    </message>
    <message>
        <source>Sort the rows of the batch</source>
        <translation>对批量写入的行排序</translation>
    </message>
    <message>
        <source>A statement locks its rows in the order in which it lists them. With every batch sorted by the same key, the later one waits at the first row that both have.</source>
        <translation>语句按列出各行的顺序加锁。每一批都按同一个键排序后，后到者会在双方共有的第一行上等待。</translation>
    </message>
    <message>
        <source>Generated ids follow the new order.</source>
        <translation>自动生成的 id 会随新的顺序而变。</translation>
    </message>
    <message>
        <source>Sort every batch for this table in the same way.</source>
        <translation>对这张表的每一批写入都用同样的方式排序。</translation>
    </message>
    <message>
        <source>Update the counters last</source>
        <translation>最后再更新计数器</translation>
    </message>
    <message>
        <source>Counters that many transactions update are locked at the very end, in one order, and only until the commit.</source>
        <translation>许多事务共同计数的行在最后才按同一顺序加锁，并且只持有到提交为止。</translation>
    </message>
    <message>
        <source>Nothing in the transaction can use their new values.</source>
        <translation>事务中的其他语句无法使用它们的新值。</translation>
    </message>
    <message>
        <source>Lock every row first, in one ordered statement</source>
        <translation>先用一条有序语句锁定所有行</translation>
    </message>
    <message>
        <source>The transaction starts by locking all the rows of these tables that it will lock later, by primary key and in its order. A second one waits there, while it holds nothing that the first needs.</source>
        <translation>事务一开始就按主键顺序锁定它稍后要在这些表中锁定的所有行。第二个事务会在此等待，而此时它没有持有第一个事务需要的任何东西。</translation>
    </message>
    <message>
        <source>One more statement for each table, and the rows are held for the whole transaction.</source>
        <translation>每张表多一条语句，并且这些行在整个事务期间都被持有。</translation>
    </message>
    <message>
        <source>Update the counters after the commit</source>
        <translation>提交之后再更新计数器</translation>
    </message>
    <message>
        <source>Each counter gets a statement of its own once the transaction has committed, so it is never locked together with anything else.</source>
        <translation>事务提交后，每个计数器单独用一条语句更新，因此它不会与别的东西同时被锁定。</translation>
    </message>
    <message>
        <source>For a moment the counter lags behind, and a crash in that moment leaves it wrong.</source>
        <translation>计数器会短暂滞后，若恰在此时崩溃，它就会出错。</translation>
    </message>
    <message>
        <source>Accept a counter that is not part of the transaction, or recount it now and then.</source>
        <translation>接受计数器不属于事务，或者不时重新计数。</translation>
    </message>
    <message>
        <source>Take the trigger&apos;s write out of the transaction</source>
        <translation>把触发器的写入移出事务</translation>
    </message>
    <message>
        <source>Drop the trigger, and let the application make its write after the commit, one statement at a time.</source>
        <translation>删除触发器，由应用程序在提交后逐条执行它的写入。</translation>
    </message>
    <message>
        <source>For a moment that write lags behind, and a crash in that moment loses it.</source>
        <translation>该写入会短暂滞后，若恰在此时崩溃，它就会丢失。</translation>
    </message>
    <message>
        <source>Make that write in every piece of code that fired the trigger.</source>
        <translation>在每一处原先会触发该触发器的代码中执行这项写入。</translation>
    </message>
    <message>
        <source>When INSERT IGNORE reports 0 rows, go on with the row that the second read returns.</source>
        <translation>当 INSERT IGNORE 报告 0 行时，使用第二次读取返回的行继续。</translation>
    </message>
    <message>
        <source>Find or create by a unique key</source>
        <translation>按唯一键查找或创建</translation>
    </message>
    <message>
        <source>Look for the row with no lock, so that no gap is locked. A unique key then lets only one INSERT through, and the session whose INSERT added nothing reads the other&apos;s row.</source>
        <translation>不加锁地查找该行，这样就不会锁住间隙。唯一键只放行一条 INSERT，没有插入任何行的会话则读取对方的行。</translation>
    </message>
    <message>
        <source>Existing duplicates must be removed before the key can be added.</source>
        <translation>添加该键之前必须先删除已有的重复行。</translation>
    </message>
    <message>
        <source>When the INSERT reports 0 rows, go on with the row that the second read returns.</source>
        <translation>当 INSERT 报告 0 行时，使用第二次读取返回的行继续。</translation>
    </message>
    <message>
        <source>A subquery or a join in a write locks the rows that it reads</source>
        <translation>写语句中的子查询或连接会锁定它读取的行</translation>
    </message>
    <message>
        <source>{} of {} changes {} and only reads {}. Inside a write, that read takes a shared lock on every record that it passes, and waits for rows that others have inserted or changed: here the {}.</source>
        <translation>{}（属于 {}）修改 {}，而对 {} 只是读取。在写语句内部，这种读取会对经过的每条记录加共享锁，并等待别人插入或修改过的行：这里是 {}。</translation>
    </message>
    <message>
        <source>The rows of {} that they wait for are locked by the trigger {}.</source>
        <translation>{} 中被争用的行是由触发器 {} 锁定的。</translation>
    </message>
    <message>
        <source>The pause is guessed: it stands for a moment&apos;s delay inside the statement.</source>
        <translation>暂停是猜测的：它代表语句内部的片刻延迟。</translation>
    </message>
    <message>
        <source>nothing shows the isolation level.</source>
        <translation>没有信息表明隔离级别。</translation>
    </message>
    <message>
        <source>Of the rows of {}, only the dump&apos;s first are here.</source>
        <translation>{} 的行只保留了转储中最前面的部分。</translation>
    </message>
    <message>
        <source>{} is left out, since the account may not see its definition.</source>
        <translation>略去了 {}，因为该账号无权查看其定义。</translation>
    </message>
    <message>
        <source>Rows of {} are made up from the locked keys and the statements.</source>
        <translation>{} 的行是根据被锁的键和语句编造的。</translation>
    </message>
    <message>
        <source>from the dump</source>
        <translation>来自转储</translation>
    </message>
    <message>
        <source>Definitions, to decode keys</source>
        <translation>用于解码键的表定义</translation>
    </message>
    <message>
        <source>For each schema: GRANT SELECT ON `schema`.* TO {};</source>
        <translation>对每个库：GRANT SELECT ON `schema`.* TO {};</translation>
    </message>
    <message>
        <source>This account sees no application&apos;s schema. {}</source>
        <translation>此账户看不到任何应用的库。{}</translation>
    </message>
    <message>
        <source>This account sees {}. No table was read. {}</source>
        <translation>此账户能看到 {}。未读取任何表。{}</translation>
    </message>
    <message>
        <source>Running scenarios on this server</source>
        <translation>在此服务器上运行场景</translation>
    </message>
    <message>
        <source>The sandbox runs them instead. To run them here: GRANT ALL ON `lockscope\_%`.* TO {};</source>
        <translation>场景改在沙箱中运行。要在此运行：GRANT ALL ON `lockscope\_%`.* TO {};</translation>
    </message>
    <message>
        <source>The server is read-only, so most accounts cannot create a scratch schema.</source>
        <translation>服务器为只读，多数账户无法创建临时库。</translation>
    </message>
    <message>
        <source>This account has some rights on scratch schemas. None was created.</source>
        <translation>此账户对临时库有一些权限。未创建任何库。</translation>
    </message>
    <message>
        <source>works</source>
        <translation>可用</translation>
    </message>
    <message>
        <source>limited</source>
        <translation>受限</translation>
    </message>
    <message>
        <source>does not work</source>
        <translation>不可用</translation>
    </message>
    <message>
        <source>not tried</source>
        <translation>未尝试</translation>
    </message>
    <message>
        <source>Sessions and their waits</source>
        <translation>会话及其等待</translation>
    </message>
    <message>
        <source>Held row locks and metadata locks</source>
        <translation>已持有的行锁和元数据锁</translation>
    </message>
    <message>
        <source>Deadlocks</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>A transaction&apos;s earlier statements</source>
        <translation>事务中先前的语句</translation>
    </message>
    <message>
        <source>Killing another account&apos;s session</source>
        <translation>终止其他账户的会话</translation>
    </message>
    <message>
        <source>It takes: {}</source>
        <translation>需要：{}</translation>
    </message>
    <message>
        <source>{} waited inside a trigger or a routine, in this statement: {}</source>
        <translation>{} 在触发器或存储例程内等待，语句为：{}</translation>
    </message>
    <message>
        <source>Of the earlier statements of {}, {} of {} were not seen. They are deduced from what the application usually runs there.</source>
        <translation>{} 先前的语句中，有 {} 条（共 {} 条）未被看到，是根据应用通常在此处运行的语句推断的。</translation>
    </message>
    <message>
        <source>Statements with ? are templates: the server does not keep their values.</source>
        <translation>含 ? 的语句是模板：服务器不保留其取值。</translation>
    </message>
    <message>
        <source>To miss none, run SET GLOBAL innodb_print_all_deadlocks = ON; and capture where the server&apos;s error log can be read, or name that with --error-log.</source>
        <translation>要一个不漏，请执行 SET GLOBAL innodb_print_all_deadlocks = ON; 并在能读取服务器错误日志的地方捕获，或用 --error-log 指定该日志。</translation>
    </message>
    <message>
        <source>To miss none, capture where the server&apos;s error log can be read, or name that with --error-log.</source>
        <translation>要一个不漏，请在能读取服务器错误日志的地方捕获，或用 --error-log 指定该日志。</translation>
    </message>
    <message>
        <source>Some deadlocks are only counted: {} does not have them.</source>
        <translation>部分死锁只有计数：{} 中没有它们。</translation>
    </message>
    <message>
        <source>This server&apos;s own count leaves out some deadlocks, so more may happen between two polls than are counted. {}</source>
        <translation>此服务器自身的计数会漏掉部分死锁，两次轮询之间发生的死锁可能多于计数。{}</translation>
    </message>
    <message>
        <source>Some deadlocks are only counted, since the server keeps just its latest report. {}</source>
        <translation>部分死锁只有计数，因为服务器只保留最新的报告。{}</translation>
    </message>
    <message>
        <source>{} happened. The server is set to report none.</source>
        <translation>发生了 {}。服务器被设置为不报告死锁。</translation>
    </message>
    <message>
        <source>Prepared statements are shown only while they run. To show them all: GRANT SELECT ON performance_schema.prepared_statements_instances TO {};</source>
        <translation>预处理语句只在运行时显示。要全部显示：GRANT SELECT ON performance_schema.prepared_statements_instances TO {};</translation>
    </message>
    <message>
        <source>No rows were read from the server.</source>
        <translation>没有从服务器读取任何行。</translation>
    </message>
    <message>
        <source>what the application usually runs here.</source>
        <translation>应用通常在此处运行的语句。</translation>
    </message>
    <message>
        <source>its values. The statement itself was seen.</source>
        <translation>其中的值。语句本身是见到的。</translation>
    </message>
    <message>
        <source>in the capture.</source>
        <translation>见于捕获。</translation>
    </message>
    <message>
        <source>the statement that took this lock was not seen.</source>
        <translation>加这个锁的语句没有被见到。</translation>
    </message>
    <message>
        <source>The capture goes on in the next file.</source>
        <translation>捕获在下一个文件中继续。</translation>
    </message>
    <message>
        <source>The capture goes on from the file before.</source>
        <translation>捕获接续上一个文件。</translation>
    </message>
    <message>
        <source>On Amazon RDS and Aurora, run this instead: CALL mysql.{}({});</source>
        <translation>在 Amazon RDS 和 Aurora 上，请改为执行：CALL mysql.{}({});</translation>
    </message>
    <message>
        <source>The session is a system account&apos;s. To allow it: GRANT SYSTEM_USER ON *.* TO {};</source>
        <translation>该会话属于系统账户。要允许此操作：GRANT SYSTEM_USER ON *.* TO {};</translation>
    </message>
    <message>
        <source>To allow it: {}</source>
        <translation>要允许此操作：{}</translation>
    </message>
    <message>
        <source>Nothing was killed: {} is no client. {}</source>
        <translation>未终止任何会话：{} 不是客户端。{}</translation>
    </message>
    <message>
        <source>Nothing was killed: this account may not. {}</source>
        <translation>未终止任何会话：此账户无权这样做。{}</translation>
    </message>
    <message>
        <source> Another server answers now: {}.</source>
        <translation> 现在应答的是另一台服务器：{}。</translation>
    </message>
    <message>
        <source>Cannot rotate {}: {}.</source>
        <translation>无法轮转 {}：{}。</translation>
    </message>
    <message>
        <source>It is a replication applier, and repeats a transaction of the source. Its locks last until that is applied. It cannot be hurried, and killing it stops replication; see {}.</source>
        <translation>这是复制应用线程，正在重放源库的事务。它的锁会保持到该事务应用完毕。无法加快它，终止它会停止复制；参见 {}。</translation>
    </message>
    <message>
        <source>no connection</source>
        <translation>无连接</translation>
    </message>
    <message>
        <source>prepared XA</source>
        <translation>已准备的 XA</translation>
    </message>
    <message>
        <source>It has no connection: the server is rolling it back, and frees its locks at the end.</source>
        <translation>它没有连接：服务器正在回滚它，结束时会释放其锁。</translation>
    </message>
    <message>
        <source>It has no connection, so it is most likely a prepared XA transaction. Its locks outlast even a restart. XA RECOVER lists those, and XA COMMIT or XA ROLLBACK ends one.</source>
        <translation>它没有连接，很可能是已准备的 XA 事务。它的锁在重启后仍然存在。XA RECOVER 可列出这类事务，XA COMMIT 或 XA ROLLBACK 可将其结束。</translation>
    </message>
    <message>
        <source>the gap at the end</source>
        <translation>末尾的间隙</translation>
    </message>
    <message>
        <source>the gap before {}</source>
        <translation>{} 之前的间隙</translation>
    </message>
    <message>
        <source>(a statement that was not seen)</source>
        <translation>（未被看到的语句）</translation>
    </message>
    <message>
        <source>{} ran a prepared statement whose text the server does not give.</source>
        <translation>{} 运行了一条预处理语句，服务器未给出其文本。</translation>
    </message>
    <message>
        <source>{}: the case&apos;s results are damaged.</source>
        <translation>{}：案例中的结果已损坏。</translation>
    </message>
    <message>
        <source>The tables were inferred from the report, so this holds only if the real ones are like them.</source>
        <translation>表是根据报告推断的，只有真实的表与之相似时，此结论才成立。</translation>
    </message>
    <message>
        <source>Some statements of the scenario are guesses, so this holds only if the application runs similar ones. A query log would settle it.</source>
        <translation>场景中有些语句是猜测的，只有应用确实执行类似语句时，此结论才成立。查询日志可以确认这一点。</translation>
    </message>
    <message>
        <source>The deadlock could not be reproduced.</source>
        <translation>未能复现此死锁。</translation>
    </message>
    <message>
        <source>There is no ssl-mode &apos;{}&apos;, only {}.</source>
        <translation>没有 ssl-mode“{}”，只有 {}。</translation>
    </message>
    <message>
        <source>ssl-mode VERIFY_CA needs the authority&apos;s certificate. Name it with ssl-ca.</source>
        <translation>ssl-mode VERIFY_CA 需要证书颁发机构的证书，请用 ssl-ca 指定。</translation>
    </message>
    <message>
        <source>snapshot conflict</source>
        <translation>快照冲突</translation>
    </message>
    <message>
        <source>LockScope cannot parse “{}”, so it assumes that the statement can touch every table.</source>
        <translation>LockScope 无法解析“{}”，因此假定该语句可能涉及所有表。</translation>
    </message>
    <message>
        <source>{} looks for a row of {} by {}, finds none and inserts it. That INSERT is treated as conditional: it runs only when the read finds nothing, and a second such row counts as wrong data.</source>
        <translation>{} 在 {} 中按 {} 查找一行，没有找到便将其插入。该 INSERT 被视为有条件的：只有读取没有结果时才执行，出现第二条这样的行即算作数据错误。</translation>
    </message>
    <message>
        <source>“{}” of {} fails in every interleaving that ran, so its locks are untested: {} (error {})</source>
        <translation>“{}”（属于 {}）在运行过的每一种交错方式中都失败，因此它的锁未经测试：{}（错误 {}）</translation>
    </message>
    <message>
        <source>more than {} other sessions can get in its way at once</source>
        <translation>可能同时妨碍它的其他会话超过 {} 个</translation>
    </message>
    <message>
        <source>it could be paused in more than {} places</source>
        <translation>它可以暂停的位置超过 {} 处</translation>
    </message>
    <message>
        <source>Another session may run while “{}” of {} is half done, and not all such moments could be tried: {}.</source>
        <translation>“{}”（{}）执行到一半时可能有其他会话插入，而这些时刻无法全部尝试：{}。</translation>
    </message>
    <message>
        <source>the steps before it depend on timing inside the server</source>
        <translation>它之前的步骤取决于服务器内部的时序</translation>
    </message>
    <message>
        <source>it cannot be paused before some of the records that both want</source>
        <translation>无法让它在双方都需要的某些记录之前暂停</translation>
    </message>
    <message>
        <source>the statement is not understood</source>
        <translation>无法理解该语句</translation>
    </message>
    <message>
        <source>the server does not list all of its locks</source>
        <translation>服务器没有列出它的全部锁</translation>
    </message>
    <message>
        <source>from {} to {}</source>
        <translation>从 {} 到 {}</translation>
    </message>
    <message>
        <source>A binary log leaves out rolled-back transactions, and no transaction near that time changed the same rows.</source>
        <translation>二进制日志不记录已回滚的事务，那段时间也没有其他事务修改过相同的行。</translation>
    </message>
    <message>
        <source>The report does not show its connection and its statement.</source>
        <translation>报告没有显示它的连接和语句。</translation>
    </message>
    <message>
        <source>The deadlock is from {}, but the log goes {}.</source>
        <translation>死锁发生于 {}，但日志的范围是{}。</translation>
    </message>
    <message>
        <source>The log, which goes {}, has no statement of connection {}. It may be another server&apos;s, or a proxy&apos;s.</source>
        <translation>日志（{}）中没有连接 {} 的任何内容。它可能来自另一台服务器或代理。</translation>
    </message>
    <message>
        <source>any time</source>
        <translation>任何时间</translation>
    </message>
    <message>
        <source>The log, which goes {}, does not have that statement on connection {} at {} in any time zone.</source>
        <translation>日志（{}）中，无论按哪个时区，连接 {} 在 {} 都没有那条语句。</translation>
    </message>
    <message>
        <source>{} of {} transactions were not found in the query log. Of the first: {}</source>
        <translation>有 {} 个事务（共 {} 个）未在查询日志中找到。第一个的原因：{}</translation>
    </message>
    <message>
        <source>From the binary log, which has no reads, and may have rows in the place of their statements.</source>
        <translation>来自二进制日志：其中没有读操作，语句也可能由它修改的行代替。</translation>
    </message>
    <message>
        <source>Not seen, since a binary log leaves out reads and rolled-back transactions. Another transaction that changed the same rows is shown instead.</source>
        <translation>未观察到，因为二进制日志不记录读操作和已回滚的事务。这里显示的是修改过相同行的另一个事务。</translation>
    </message>
    <message>
        <source>The whole transaction, from the {}.</source>
        <translation>完整的事务，来自{}。</translation>
    </message>
    <message>
        <source>From the {}, which may lack some of the transaction, or has several transactions that fit.</source>
        <translation>来自{}：它可能缺少事务的一部分，或有多次运行都吻合。</translation>
    </message>
    <message>
        <source>A report has only each transaction&apos;s last statement. To see the earlier ones, log until it happens again, and give that log with --log.</source>
        <translation>报告只含每个事务的最后一条语句。要看到之前的语句，请开启日志直到死锁再次发生，再用 --log 提供该日志。</translation>
    </message>
    <message>
        <source>The general log writes every statement, values included: about 200 bytes each, or 700 MB an hour at 1,000 a second. Watch the disk. `lockscope capture` writes nothing on the server, but has only a connection&apos;s last ten statements.</source>
        <translation>通用日志会写下每条语句及其中的值：每条约 200 字节，每秒 1,000 条时每小时 700 MB。请留意磁盘。`lockscope capture` 不在服务器上写任何东西，但只有每个连接的最后十条语句。</translation>
    </message>
    <message>
        <source>This is a query log, which has no deadlocks. Give it as a file, or with --log.</source>
        <translation>这是查询日志，其中没有死锁。请以文件形式提供，或使用 --log。</translation>
    </message>
    <message>
        <source>{} is a query log, which has no deadlocks. Give it with --log, beside the report or the error log.</source>
        <translation>{} 是查询日志，其中没有死锁。请用 --log 将它与报告或错误日志一起提供。</translation>
    </message>
    <message>
        <source>It guards a schema, or the whole server, against changes.</source>
        <translation>它保护一个库或整个服务器不被更改。</translation>
    </message>
    <message>
        <source>It comes from {}, not from the statement&apos;s own text.</source>
        <translation>它来自 {}，而不是语句本身的文本。</translation>
    </message>
    <message>
        <source>Further records that somebody waited for, and that have no column: {}.</source>
        <translation>另有 {} 条被等待的记录没有对应的列。</translation>
    </message>
    <message>
        <source>Deadlock: the server rolls back {}</source>
        <translation>死锁：服务器回滚 {}</translation>
    </message>
    <message>
        <source>gap at the end</source>
        <translation>末尾的间隙</translation>
    </message>
    <message>
        <source>gap before {}</source>
        <translation>{} 之前的间隙</translation>
    </message>
    <message>
        <source>starts</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Already locked, by an unknown statement</source>
        <translation>此时已加锁；不知是哪条语句</translation>
    </message>
    <message>
        <source>Locked earlier, or by the statement below</source>
        <translation>此前已加锁，或由下面的语句加锁</translation>
    </message>
    <message>
        <source>Locked by a statement that was not seen</source>
        <translation>由一条未观察到的语句加锁</translation>
    </message>
    <message>
        <source>A statement that was not seen</source>
        <translation>一条未观察到的语句</translation>
    </message>
    <message>
        <source>inside it: {}</source>
        <translation>其内部：{}</translation>
    </message>
    <message>
        <source>More sessions that wait: {}</source>
        <translation>其他等待中的会话：{} 个</translation>
    </message>
    <message>
        <source>A dotted line is a guess: the source does not say which statement took that lock.</source>
        <translation>点线表示猜测：来源没有说明是哪条语句加的锁。</translation>
    </message>
    <message>
        <source>Each lane is in its true order. How the lanes interleave is not recorded.</source>
        <translation>每条泳道内的顺序是真实的。泳道之间如何交错没有记录。</translation>
    </message>
    <message>
        <source>No row lock was held from one step to the next, and nobody waited.</source>
        <translation>没有行锁跨步骤持有，也没有会话等待。</translation>
    </message>
    <message>
        <source>More records are locked than fit here. The index map shows it.</source>
        <translation>被锁定的内容多于这里的列。索引图中可以看到全部。</translation>
    </message>
    <message>
        <source>goes on</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>pauses on its way</source>
        <translation>中途暂停</translation>
    </message>
    <message>
        <source>{} is missing. It comes with LockScope, and belongs in {} or {}.</source>
        <translation>缺少 {}。它随 LockScope 一起提供，应位于 {} 或 {}。</translation>
    </message>
    <message>
        <source>the hidden trigger cannot be made: {}</source>
        <translation>无法创建隐藏的触发器：{}</translation>
    </message>
    <message>
        <source>that record does not exist yet; `pause before row N` stops an insert</source>
        <translation>该记录尚不存在；`pause before row N` 可以暂停插入</translation>
    </message>
    <message>
        <source>No statement can pause before a row or a statement: {}.</source>
        <translation>任何语句都无法在某一行或某条语句之前暂停：{}。</translation>
    </message>
    <message>
        <source>{} is paused in step {}, just before its inner statement {}.</source>
        <translation>{} 暂停在第 {} 步，即将执行第 {} 条内部语句。</translation>
    </message>
    <message>
        <source>{} is paused in step {}, just before it writes row {}.</source>
        <translation>{} 暂停在第 {} 步，即将写入第 {} 行。</translation>
    </message>
    <message>
        <source>Step {}: the pause {} cannot be placed: {}.</source>
        <translation>步骤 {}：无法设置暂停点 {}：{}。</translation>
    </message>
    <message>
        <source>Step {}: the pause {} was never reached.</source>
        <translation>步骤 {}：始终没有到达暂停点 {}。</translation>
    </message>
    <message>
        <source>MySQL 8 and later log a deadlock&apos;s time, victim and headings only after SET GLOBAL log_error_verbosity = 3.</source>
        <translation>MySQL 8 及以上版本只有在 SET GLOBAL log_error_verbosity = 3 之后，才会记录死锁的时间、牺牲者和标题行。</translation>
    </message>
    <message>
        <source>There is no encoding &apos;{}&apos;. Names are such as utf-8, latin1, gbk, big5 or shift_jis.</source>
        <translation>没有编码“{}”。名称如 utf-8、latin1、gbk、big5 或 shift_jis。</translation>
    </message>
    <message>
        <source>Some bytes are not UTF-8 text, and are not read as any. Name the encoding with --encoding, or in the open dialog.</source>
        <translation>部分字节不是 UTF-8 文本，未被当作文本读取。请用 --encoding 或在打开对话框中指定编码。</translation>
    </message>
    <message>
        <source>line {} is not UTF-8. Name the file&apos;s encoding with --encoding, or in the open dialog.</source>
        <translation>第 {} 行不是 UTF-8。请用 --encoding 或在打开对话框中指定文件的编码。</translation>
    </message>
    <message>
        <source>{}.{} is a spatial index. Its locks cover regions, which the server does not print.</source>
        <translation>{}.{} 是空间索引。它的锁覆盖的是区域，服务器不会打印这些区域。</translation>
    </message>
    <message>
        <source>{} has bytes that its encoding does not have. Name another with --encoding, or in the open dialog.</source>
        <translation>{} 含有其编码中不存在的字节。请用 --encoding 或在打开对话框中指定另一种编码。</translation>
    </message>
    <message>
        <source>Step {} fails: {}.</source>
        <translation>第 {} 步失败：{}。</translation>
    </message>
    <message>
        <source>Checked: on {} this replays to the captured incident.</source>
        <translation>已验证：在 {} 上重放可得到捕获的事件。</translation>
    </message>
    <message>
        <source>As captured, the statements did not deadlock on {}. A search found the interleaving and the rows with which they do.</source>
        <translation>按捕获的原样，这些语句在 {} 上没有死锁。搜索找到了使其死锁的交错方式和数据行。</translation>
    </message>
    <message>
        <source>It may need statements that were not seen, other rows, or another session.</source>
        <translation>可能还需要未见到的语句、其他数据行或另一个会话。</translation>
    </message>
    <message>
        <source>On {} this does NOT replay to the captured incident. {}</source>
        <translation>在 {} 上重放得不到捕获的事件。{}</translation>
    </message>
    <message>
        <source>No definitions were given, so the tables are inferred from the report&apos;s records and statements. The real ones have other columns and indexes, and may lock differently.</source>
        <translation>未提供表定义，因此表是根据报告中的记录和语句推断的。真实的表还有其他列和索引，加锁方式可能不同。</translation>
    </message>
    <message>
        <source>from another run, in the binary log.</source>
        <translation>来自二进制日志中的另一次运行。</translation>
    </message>
    <message>
        <source>in the binary log, perhaps only as the row that it changed.</source>
        <translation>见于二进制日志，可能只是它修改的行。</translation>
    </message>
    <message>
        <source>in the slow log.</source>
        <translation>见于慢日志。</translation>
    </message>
    <message>
        <source>in the general log.</source>
        <translation>见于通用日志。</translation>
    </message>
    <message>
        <source>Statements on {} are left out, since it has no definition.</source>
        <translation>略去了针对 {} 的语句，因为它没有定义。</translation>
    </message>
    <message>
        <source>The statement of {} is from inside a trigger or a routine. Here it runs on its own, with guessed values.</source>
        <translation>{} 的语句来自触发器或存储例程内部。这里让它单独运行，其中的值是猜测的。</translation>
    </message>
    <message>
        <source>The report shows a statement of the trigger {}. The one that fired it is a guess.</source>
        <translation>报告显示的是触发器 {} 中的语句。触发它的语句是猜测的。</translation>
    </message>
    <message>
        <source>one way to take the lock that {} will wait for.</source>
        <translation>加上 {} 将要等待的锁的一种方式。</translation>
    </message>
    <message>
        <source>one way to fire the trigger that waited.</source>
        <translation>触发那个发生等待的触发器的一种方式。</translation>
    </message>
    <message>
        <source>in the log. The report shows what it ran.</source>
        <translation>见于日志。报告显示的是它内部运行的语句。</translation>
    </message>
    <message>
        <source>in the report.</source>
        <translation>见于报告。</translation>
    </message>
    <message>
        <source>in the log, after the deadlock.</source>
        <translation>见于日志，在死锁之后。</translation>
    </message>
    <message>
        <source>a session that the report does not show.</source>
        <translation>报告中没有显示的会话。</translation>
    </message>
    <message>
        <source>On these rows a statement of {} fails: {} ({})</source>
        <translation>在这些行上，{} 的一条语句失败：{}（{}）</translation>
    </message>
    <message>
        <source>No statement of {} accounts for the lock that {} waits for. A transaction that the report leaves out may have held it.</source>
        <translation>{} 的语句都无法解释 {} 所等待的锁。持有它的可能是报告略去的某个事务。</translation>
    </message>
    <message>
        <source>None of {} attempts gave this deadlock, with the statements that were seen or with guesses. It may need other rows, or a session outside the cycle.</source>
        <translation>{} 次尝试都没有得到这个死锁，无论用见到的语句还是猜测。可能需要其他数据行，或环之外的会话。</translation>
    </message>
    <message>
        <source>None of {} attempts gave this deadlock. The transactions&apos; earlier statements would help: give a query log with --log, or record them with `lockscope capture`.</source>
        <translation>{} 次尝试都没有得到这个死锁。事务之前的语句会有帮助：请用 --log 提供查询日志，或用 `lockscope capture` 记录。</translation>
    </message>
    <message>
        <source>The statements that were seen of {} did not give the deadlock, so guesses stand in for them.</source>
        <translation>见到的 {} 的语句没有产生该死锁，因此以猜测代替。</translation>
    </message>
    <message>
        <source>What ran after the deadlock is left out, since it fails on these rows.</source>
        <translation>略去了死锁之后运行的语句，因为它们在这些行上会失败。</translation>
    </message>
    <message>
        <source>The dump&apos;s rows are left out: made-up ones gave the deadlock more exactly.</source>
        <translation>略去了转储中的行：编造的行能更准确地得到该死锁。</translation>
    </message>
    <message>
        <source>The reported deadlock on {}</source>
        <translation>报告中 {} 上的死锁</translation>
    </message>
    <message>
        <source>On {} the logged statements give the waits of the report.</source>
        <translation>在 {} 上，日志中的语句产生了报告中的等待。</translation>
    </message>
    <message>
        <source>It is cut down to the statements and rows that the deadlock needs. Test a fix on the whole scenario.</source>
        <translation>已精简为死锁所需的语句和行。请在完整场景上测试修复。</translation>
    </message>
    <message>
        <source>No local port is free for the sandbox.</source>
        <translation>没有可供沙箱使用的空闲本地端口。</translation>
    </message>
    <message>
        <source>{} failed with exit status {}, and wrote to no table, so there is nothing to scan.</source>
        <translation>{} 失败，退出状态为 {}，且没有写入任何表，因此无从扫描。</translation>
    </message>
    <message>
        <source>{} wrote to no table of the sandbox, so there is nothing to scan. It has to connect to DATABASE_URL, or to MYSQL_HOST and MYSQL_TCP_PORT as MYSQL_USER with MYSQL_PWD, and to make its tables or get them from --schema.</source>
        <translation>{} 没有写入沙箱的任何表，因此无从扫描。它必须连接 DATABASE_URL，或以 MYSQL_USER 和 MYSQL_PWD 连接 MYSQL_HOST 和 MYSQL_TCP_PORT，并自行建表或通过 --schema 获得表。</translation>
    </message>
    <message>
        <source>as logged, but for its keys.</source>
        <translation>除键值外与日志相同。</translation>
    </message>
    <message>
        <source>the application goes on with the new id.</source>
        <translation>应用随后使用这个新 id。</translation>
    </message>
    <message>
        <source>{} requests run at the same time.</source>
        <translation>{} 个请求同时运行。</translation>
    </message>
    <message>
        <source>{} requests run at the same time, for the same {}.</source>
        <translation>{} 个请求同时运行，且针对相同的 {}。</translation>
    </message>
    <message>
        <source>A new key of {} falls into a gap of index {} that the other request has locked.</source>
        <translation>{} 的一个新键落入索引 {} 中已被另一个请求锁住的间隙。</translation>
    </message>
    <message>
        <source>One statement runs while another is half done, which happens only under load.</source>
        <translation>一条语句在另一条执行到一半时运行，这只会在高并发时发生。</translation>
    </message>
    <message>
        <source>Some keys differ from the logged ones, so that the requests meet. Their order is as logged.</source>
        <translation>部分键值与日志不同，以便这些请求相遇。它们的顺序与日志一致。</translation>
    </message>
    <message>
        <source>The server scans the table, as it does with the dump&apos;s rows. With many more it may use an index.</source>
        <translation>服务器会扫描整张表，这取决于转储文件中的行。行数多得多时它可能改用索引。</translation>
    </message>
    <message>
        <source>The dump&apos;s rows were changed to suit these requests: see the end of the setup.</source>
        <translation>为配合这些请求，转储文件中的行已被修改：见准备部分的末尾。</translation>
    </message>
    <message>
        <source>The isolation is {}, since the log shows no other. --isolation changes that.</source>
        <translation>隔离级别为 {}，因为日志没有显示其他级别。--isolation 可以更改它。</translation>
    </message>
    <message>
        <source>It has more than {} statements.</source>
        <translation>它的语句超过 {} 条。</translation>
    </message>
    <message>
        <source>One of its statements is too long to have been kept whole.</source>
        <translation>其中一条语句太长，未能完整保留。</translation>
    </message>
    <message>
        <source>The log shows all its statements failing.</source>
        <translation>日志显示它的所有语句都失败了。</translation>
    </message>
    <message>
        <source>It fails when it runs alone. {}</source>
        <translation>它单独运行时失败。{}</translation>
    </message>
    <message>
        <source>it does not return the rows that the application went on with</source>
        <translation>它没有返回应用随后使用的那些行</translation>
    </message>
    <message>
        <source>The requests wait for each other, but the server reports no deadlock.</source>
        <translation>这些请求互相等待，但服务器没有报告死锁。</translation>
    </message>
    <message>
        <source>The scan was stopped before they were tried.</source>
        <translation>扫描在尝试它们之前已被停止。</translation>
    </message>
    <message>
        <source>The time was up before they were tried. --budget gives more.</source>
        <translation>尝试它们之前时间已用完。--budget 可以给出更多时间。</translation>
    </message>
    <message>
        <source>{} more combinations of transactions. {}</source>
        <translation>还有 {} 个事务组合。{}</translation>
    </message>
    <message>
        <source>More than {} groups of {} templates could deadlock, and only that many are tried.</source>
        <translation>可能死锁的组合超过 {} 个（每组 {} 个模板），只尝试这么多。</translation>
    </message>
    <message>
        <source>Tried {} of {} combinations of transactions</source>
        <translation>已尝试 {} 个事务组合（共 {} 个）</translation>
    </message>
    <message>
        <source>Tested the fixes of {} of {} findings</source>
        <translation>已测试 {} / {} 项发现的修复方案</translation>
    </message>
    <message>
        <source>No fix of {} was tested: {}</source>
        <translation>未测试 {} 的任何修复方案：{}</translation>
    </message>
    <message>
        <source>The fixes of only {} of {} findings were tested before the scan ended.</source>
        <translation>扫描结束前只测试了 {} / {} 项发现的修复方案。</translation>
    </message>
    <message>
        <source>Reading the log: {}%</source>
        <translation>正在读取日志：{}%</translation>
    </message>
    <message>
        <source>{} transactions are left out, since the log has more templates than fit.</source>
        <translation>日志中的模板过多，因此略去了 {} 个事务。</translation>
    </message>
    <message>
        <source>A binary log has no reads, so it hides the locks that they take. A finding may be one that they prevent.</source>
        <translation>二进制日志不含读操作，因此看不到它们加的锁。某些发现可能已被这些锁避免。</translation>
    </message>
    <message>
        <source>Setting up the tables</source>
        <translation>正在建表</translation>
    </message>
    <message>
        <source>It locks its rows in one order in every run, but the log has too few runs to show that it always does. The other way round, it deadlocks with itself.</source>
        <translation>它在每次运行中都按同一顺序加锁，但日志中的运行次数太少，不足以说明总是如此。顺序反过来时，它会与自身死锁。</translation>
    </message>
    <message>
        <source>No values were found with which all their statements succeed. {}</source>
        <translation>没有找到能让它们全部运行的值。{}</translation>
    </message>
    <message>
        <source>They deadlocked once, but not again on new tables, so it depends on timing or on other rows.</source>
        <translation>它们死锁过一次，但在新建的表上没有再现，因此取决于时机或其他行。</translation>
    </message>
    <message>
        <source>It changes the schema or loads a file, so it is not run.</source>
        <translation>它会修改表结构或加载文件，因此不运行。</translation>
    </message>
    <message>
        <source>The dump does not define {}.</source>
        <translation>转储文件没有定义 {}。</translation>
    </message>
    <message>
        <source>The dump defines none of the tables that the log writes, such as {}. Is it of another database?</source>
        <translation>转储文件没有定义日志所写的任何表，例如 {}。它是否来自另一个数据库？</translation>
    </message>
    <message>
        <source>The transactions in {} are left out, since the dump is of another database.</source>
        <translation>{} 中的事务已略去，因为转储文件来自另一个数据库。</translation>
    </message>
    <message>
        <source>No transaction of the log writes or locks anything.</source>
        <translation>日志中没有任何事务写入或加锁。</translation>
    </message>
    <message>
        <source>Transactions that are left out as a migration tool&apos;s: {}.</source>
        <translation>被视为迁移工具所发而略去的事务：{}。</translation>
    </message>
    <message>
        <source>{} holds no transaction, so there is nothing to scan. Was the log on while the application ran? A slow log needs long_query_time = 0.</source>
        <translation>{} 中没有事务，因此无从扫描。应用运行时日志是否已开启？慢日志需要 long_query_time = 0。</translation>
    </message>
    <message>
        <source>this breakpoint is written `pause before row N`, `write N` or `statement N`, counted from 1.</source>
        <translation>这种断点写作 `pause before row N`、`write N` 或 `statement N`，从 1 开始计数。</translation>
    </message>
    <message>
        <source>Rows of {} are left out: {}</source>
        <translation>略去了 {} 的一些行：{}</translation>
    </message>
    <message>
        <source>{} is read from DESCRIBE, which shows no index&apos;s name or later columns, and no foreign key. Add SHOW INDEX, or give SHOW CREATE TABLE.</source>
        <translation>{} 读自 DESCRIBE，其中没有索引名、索引的后续列和外键。请加上 SHOW INDEX，或提供 SHOW CREATE TABLE。</translation>
    </message>
    <message>
        <source>{} is read from DESCRIBE and SHOW INDEX, which show no foreign key or collation.</source>
        <translation>{} 读自 DESCRIBE 和 SHOW INDEX，其中没有外键和排序规则。</translation>
    </message>
    <message>
        <source>the definitions</source>
        <translation>表定义</translation>
    </message>
    <message>
        <source>{}: the definition of {} is not in UTF-8. Name its encoding with --encoding.</source>
        <translation>{}：{} 的定义不是 UTF-8。请用 --encoding 指明编码。</translation>
    </message>
    <message>
        <source>Scheduled events are left out: {}.</source>
        <translation>略去了定时事件：{}。</translation>
    </message>
    <message>
        <source>{} has a line of more than {} MB that holds no rows, so it is not a dump.</source>
        <translation>{} 中有一行超过 {} MB 且不含数据行，因此它不是转储文件。</translation>
    </message>
    <message>
        <source>{} has more than {} MB besides its rows. Dump only the tables that matter.</source>
        <translation>{} 除数据行外超过 {} MB。请只转储相关的表。</translation>
    </message>
    <message>
        <source>The server does not look for deadlocks, so they show as waits that end in a timeout. To have them reported: SET GLOBAL innodb_deadlock_detect = ON;</source>
        <translation>服务器不检测死锁，死锁会表现为以超时结束的等待。要让服务器报告死锁：SET GLOBAL innodb_deadlock_detect = ON;</translation>
    </message>
    <message>
        <source>Deadlocks are only counted.</source>
        <translation>死锁只有计数。</translation>
    </message>
    <message>
        <source>Deadlocks are reported without the locks that are in the way.</source>
        <translation>死锁报告中不含造成阻塞的锁。</translation>
    </message>
    <message>
        <source>{} To have them reported in full: SET GLOBAL innodb_deadlock_report = &apos;full&apos;;</source>
        <translation>{} 要获得完整报告：SET GLOBAL innodb_deadlock_report = &apos;full&apos;;</translation>
    </message>
    <message>
        <source>A proxy stands between. It may send each query to another server, and it gives connections other ids than those shown here. Connect to the server itself.</source>
        <translation>中间有代理。它可能把每个查询发往不同的服务器，给连接的 ID 也与此处显示的不同。请直接连接服务器。</translation>
    </message>
    <message>
        <source>Check the user&apos;s name and password, and whether the account or the server requires TLS.</source>
        <translation>请检查用户名和密码，以及账户或服务器是否要求 TLS。</translation>
    </message>
    <message>
        <source>Check the user&apos;s name and password, and whether the account requires a client certificate.</source>
        <translation>请检查用户名和密码，以及账户是否要求客户端证书。</translation>
    </message>
    <message>
        <source>The server requires TLS. Use ssl-mode REQUIRED or stricter.</source>
        <translation>服务器要求 TLS。请使用 ssl-mode REQUIRED 或更严格的模式。</translation>
    </message>
    <message>
        <source>The server asks for the password in cleartext, which was not sent. If it needs that, as for an IAM token or PAM, use --enable-cleartext-plugin, with ssl-mode VERIFY_IDENTITY.</source>
        <translation>服务器索要明文密码，密码未发送。如确有需要（如 IAM 令牌或 PAM），请使用 --enable-cleartext-plugin，并配合 ssl-mode VERIFY_IDENTITY。</translation>
    </message>
    <message>
        <source>The server has no TLS, which this ssl-mode requires</source>
        <translation>服务器不支持 TLS，而此 ssl-mode 要求 TLS</translation>
    </message>
    <message>
        <source>Local socket</source>
        <translation>本地套接字</translation>
    </message>
    <message>
        <source>SSH tunnel, no TLS</source>
        <translation>SSH 隧道，无 TLS</translation>
    </message>
    <message>
        <source>Not encrypted</source>
        <translation>未加密</translation>
    </message>
    <message>
        <source>TLS, not verified</source>
        <translation>TLS，未验证</translation>
    </message>
    <message>
        <source>TLS, authority verified</source>
        <translation>TLS，已验证颁发机构</translation>
    </message>
    <message>
        <source>TLS, verified</source>
        <translation>TLS，已验证</translation>
    </message>
    <message>
        <source>The connection does not leave this machine.</source>
        <translation>连接不离开本机。</translation>
    </message>
    <message>
        <source>The server has no TLS.</source>
        <translation>服务器不支持 TLS。</translation>
    </message>
    <message>
        <source>TLS is turned off.</source>
        <translation>TLS 已关闭。</translation>
    </message>
    <message>
        <source>The way to the gateway is encrypted, and the rest is not.</source>
        <translation>到网关的一段已加密，其余部分未加密。</translation>
    </message>
    <message>
        <source>Statements and keys can be read on their way.</source>
        <translation>语句和键在传输途中可能被读取。</translation>
    </message>
    <message>
        <source>The connection is encrypted, but nothing proves that it reaches the right server. ssl-mode VERIFY_IDENTITY would.</source>
        <translation>连接已加密，但无法证明连到的是正确的服务器。ssl-mode VERIFY_IDENTITY 可以证明。</translation>
    </message>
    <message>
        <source>The connection is encrypted, and the authority has signed the server&apos;s certificate. The host&apos;s name is not checked.</source>
        <translation>连接已加密，服务器证书由该颁发机构签发。未检查主机名。</translation>
    </message>
    <message>
        <source>The connection is encrypted, and the server&apos;s certificate is signed and names its host.</source>
        <translation>连接已加密，服务器证书已签名且包含其主机名。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; has a character, such as &apos;;&apos; or &apos;=&apos;, that the client library would read as an option. Use a name without it</source>
        <translation>“{}”含有“;”或“=”之类的字符，客户端库会把它当作选项。请使用不含这些字符的名称</translation>
    </message>
    <message>
        <source>{} holds no certificate in PEM format.</source>
        <translation>{} 中没有 PEM 格式的证书。</translation>
    </message>
    <message>
        <source>What answers there is no MySQL or MariaDB server</source>
        <translation>在那里应答的不是 MySQL 或 MariaDB 服务器</translation>
    </message>
    <message>
        <source>{}. The server&apos;s certificate has to be valid, and signed by the authority that ssl-ca names. ssl-mode REQUIRED encrypts without checking it</source>
        <translation>{}。服务器证书必须有效，且由 ssl-ca 指定的颁发机构签发。ssl-mode REQUIRED 只加密而不检查证书</translation>
    </message>
    <message>
        <source>The server&apos;s certificate does not name {}. Use a name that it has, or ssl-mode VERIFY_CA, which checks only the authority</source>
        <translation>服务器证书不包含 {}。请使用证书中的名称，或使用只检查颁发机构的 ssl-mode VERIFY_CA</translation>
    </message>
    <message>
        <source>The server offers TLS, but the handshake failed ({}). It may have only versions before TLS 1.2; ssl-mode DISABLED connects without encryption</source>
        <translation>服务器提供 TLS，但握手失败（{}）。它可能只支持 TLS 1.2 之前的版本；ssl-mode DISABLED 可不加密连接</translation>
    </message>
    <message>
        <source>foreign key {}</source>
        <translation>外键 {}</translation>
    </message>
    <message>
        <source>routine {}</source>
        <translation>例程 {}</translation>
    </message>
    <message>
        <source>a trigger</source>
        <translation>某个触发器</translation>
    </message>
    <message>
        <source>trigger {}</source>
        <translation>触发器 {}</translation>
    </message>
    <message>
        <source> or </source>
        <translation>或</translation>
    </message>
    <message>
        <source>{} is encrypted. Print it with mysqlbinlog --read-from-remote-server, and give that.</source>
        <translation>{} 已加密。请用 mysqlbinlog --read-from-remote-server 输出，再提供该输出。</translation>
    </message>
    <message>
        <source>{} ends inside an event. What comes before it was read.</source>
        <translation>{} 在一个事件中间结束。此前的内容已读取。</translation>
    </message>
    <message>
        <source>{} is damaged or encrypted from byte {}. What comes before was read.</source>
        <translation>{} 从第 {} 字节起已损坏或加密。此前的内容已读取。</translation>
    </message>
    <message>
        <source>It is the first statement of the transaction that names this key.</source>
        <translation>它是事务中第一条指明这个键的语句。</translation>
    </message>
    <message>
        <source>No other statement of the transaction can take this lock.</source>
        <translation>事务中没有其他语句能加这个锁。</translation>
    </message>
    <message>
        <source>A guess: several statements can take this lock, and this one fits best.</source>
        <translation>猜测：有几条语句都可能加这个锁，这一条最吻合。</translation>
    </message>
    <message>
        <source>Through the {}. {}</source>
        <translation>经由 {}。{}</translation>
    </message>
    <message>
        <source>{} has no statements. Check that the log was on while the application ran.</source>
        <translation>{} 中没有语句。请确认应用运行期间日志是开启的。</translation>
    </message>
    <message>
        <source>{} is an error log or a report, not a query log.</source>
        <translation>{} 是错误日志或报告，不是查询日志。</translation>
    </message>
    <message>
        <source>{} is a binary file, but no binary log. Of archives, only gzip is read: unpack it first.</source>
        <translation>{} 是二进制文件，但不是二进制日志。压缩包只支持 gzip：请先解压。</translation>
    </message>
    <message>
        <source>{} is not a general, slow or binary log.</source>
        <translation>{} 不是通用日志、慢日志或二进制日志。</translation>
    </message>
    <message>
        <source>{} What comes before the damage was read.</source>
        <translation>{}损坏处之前的内容已读取。</translation>
    </message>
    <message>
        <source>general log</source>
        <translation>通用日志</translation>
    </message>
    <message>
        <source>slow log</source>
        <translation>慢日志</translation>
    </message>
    <message>
        <source>binary log</source>
        <translation>二进制日志</translation>
    </message>
    <message>
        <source>A step cannot run, so the scenario is untested</source>
        <translation>有一个步骤无法运行，因此该场景未经测试</translation>
    </message>
    <message>
        <source>Nothing went wrong so far, but the search is incomplete</source>
        <translation>目前没有出错，但搜索不完整</translation>
    </message>
    <message>
        <source>It goes wrong when the sessions run freely, though the search found no bad interleaving</source>
        <translation>会话自由并发时会出错，尽管搜索没有找到出错的交错方式</translation>
    </message>
    <message>
        <source>The search found no bad interleaving, but with the sessions running freely it went wrong {} times in {} rounds.</source>
        <translation>搜索没有发现有问题的交错方式，但自由竞跑时出错 {} 次（共 {} 轮）。</translation>
    </message>
    <message>
        <source>“{}” is no longer sent, so your code must not need its result.</source>
        <translation>不再发送“{}”，因此你的代码不能依赖它的结果。</translation>
    </message>
    <message>
        <source>“{}” of {} returns other rows than it did</source>
        <translation>“{}”（属于 {}）返回的行与原来不同</translation>
    </message>
    <message>
        <source>“{}” of {} fails with error {}</source>
        <translation>“{}”（属于 {}）以错误 {} 失败</translation>
    </message>
    <message>
        <source>Expect {} from “{}” where it got {}.</source>
        <translation>预期得到 {}：“{}”原先得到的是 {}。</translation>
    </message>
    <message>
        <source>It leaves other data than the original</source>
        <translation>它留下的数据与原来不同</translation>
    </message>
    <message>
        <source>“{}” of {} returns {}, which it never did before,</source>
        <translation>“{}”（属于 {}）返回 {}，这是以前从未有过的，</translation>
    </message>
    <message>
        <source>Catch error 1062 from the INSERT into {}, and read the row that the other session made.</source>
        <translation>捕获向 {} 插入时的错误 1062，并读取另一个会话创建的行。</translation>
    </message>
    <message>
        <source>A transaction is rolled back with error 1020</source>
        <translation>有事务因错误 1020 被回滚</translation>
    </message>
    <message>
        <source>No interleaving goes wrong on this data. But it changes fewer rows once more of them match, so it is right only if the statement was never meant to reach those. Only you can say that.</source>
        <translation>在这份数据上没有任何交错方式出错。但当更多的行匹配时，它修改的行会变少，因此只有当该语句本来就不该触及那些行时它才正确。这只有您能判断。</translation>
    </message>
    <message>
        <source>{} once further rows match, even with the sessions one after another.</source>
        <translation>当更多的行匹配时，{}，即使各会话依次运行也是如此。</translation>
    </message>
    <message>
        <source>{}, even with the sessions one after another.</source>
        <translation>{}，即使各会话依次运行也是如此。</translation>
    </message>
    <message>
        <source>the row is created once</source>
        <translation>该行只被创建一次</translation>
    </message>
    <message>
        <source>Add a unique key on {} ({}): with or without this change, two requests can create that row twice.</source>
        <translation>在 {}（{}）上添加唯一键：无论是否采用此修改，两个请求都可能把该行创建两次。</translation>
    </message>
    <message>
        <source>Two requests for the same {} then create its row of {} twice, since no unique key refuses the second.</source>
        <translation>针对同一个 {} 的两个请求会把 {} 中的这一行创建两次，因为没有唯一键拒绝第二次插入。</translation>
    </message>
    <message>
        <source>{} to {}</source>
        <translation>{} 至 {}</translation>
    </message>
    <message>
        <source>{} of {} rounds deadlocked</source>
        <translation>{1} 轮中有 {0} 轮死锁</translation>
    </message>
    <message>
        <source>{} timed out</source>
        <translation>{} 轮超时</translation>
    </message>
    <message>
        <source>{} failed a check</source>
        <translation>{} 轮未通过检查</translation>
    </message>
    <message>
        <source>error {} came {} times</source>
        <translation>错误 {} 出现 {} 次</translation>
    </message>
    <message>
        <source>{:.0f} rounds a second</source>
        <translation>每秒 {:.0f} 轮</translation>
    </message>
    <message>
        <source>It is being tested.</source>
        <translation>正在测试。</translation>
    </message>
    <message>
        <source>The search stopped before it was tested.</source>
        <translation>搜索在测试到它之前就停止了。</translation>
    </message>
    <message>
        <source>Run freely, without the change: {}.</source>
        <translation>不做改动，自由并发运行：{}。</translation>
    </message>
    <message>
        <source>Run freely, with the change: {}.</source>
        <translation>改动之后，自由并发运行：{}。</translation>
    </message>
    <message>
        <source>In {} (untested: only the SQL was tested)</source>
        <translation>{} 中的写法（未测试：只测试了 SQL）</translation>
    </message>
    <message>
        <source>The server does not list this lock of {}. It has to be there, since somebody waits for it.</source>
        <translation>服务器没有列出 {} 的这个锁。既然有会话在等它，它必然存在。</translation>
    </message>
    <message>
        <source>These are the {} most frequent of {} kinds.</source>
        <translation>这是 {1} 类中最常见的 {0} 类。</translation>
    </message>
    <message>
        <source>{}: a ticket&apos;s name must end in .md, .html or .pdf, which picks the format.</source>
        <translation>{}：工单的文件名必须以 .md、.html 或 .pdf 结尾，以此决定格式。</translation>
    </message>
    <message>
        <source>Seen on {}.</source>
        <translation>观察于 {}。</translation>
    </message>
    <message>
        <source>This kind: {} of {}.</source>
        <translation>此类：{1}中的 {0} 次。</translation>
    </message>
    <message>
        <source>When: {}, by the server&apos;s clock.</source>
        <translation>时间：{}（服务器时钟）。</translation>
    </message>
    <message>
        <source>Tables: {}.</source>
        <translation>表：{}。</translation>
    </message>
    <message>
        <source>A transaction keeps its locks until it ends. In a deadlock, each one waits for a lock that another holds, so the server rolls one of them back, and the application gets error 1213.</source>
        <translation>事务在结束前一直持有它的锁。死锁时，每个事务都在等待另一个事务持有的锁，于是服务器回滚其中一个，应用收到错误 1213。</translation>
    </message>
    <message>
        <source>Many transactions can hold a shared (S) lock on one row, but none can then change it, which takes an exclusive (X) lock.</source>
        <translation>多个事务可以同时持有同一行的共享（S）锁，但此时谁都不能修改它，因为修改需要排他（X）锁。</translation>
    </message>
    <message>
        <source>A gap lock is a lock on the empty stretch between two entries of an index. A statement takes one where it looks for rows, even if it finds none, and it stops others from inserting there. A next-key lock covers an entry and the gap before it.</source>
        <translation>间隙锁锁住的是索引中两个条目之间的空白区间。语句在查找行的位置加这种锁，即使一行也没找到；它会阻止其他事务在那里插入。next-key 锁覆盖一个条目及其之前的间隙。</translation>
    </message>
    <message>
        <source>waits for the {}</source>
        <translation>等待 {}</translation>
    </message>
    <message>
        <source>probably takes the {}</source>
        <translation>可能获取了 {}</translation>
    </message>
    <message>
        <source>takes the {}</source>
        <translation>获取 {}</translation>
    </message>
    <message>
        <source>{} (guessed)</source>
        <translation>{}（猜测）</translation>
    </message>
    <message>
        <source>Session</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>The statements</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>Its earlier statements, if any, are not known.</source>
        <translation>不知道它此前是否执行过其他语句。</translation>
    </message>
    <message>
        <source>It waits here:</source>
        <translation>它在这里等待：</translation>
    </message>
    <message>
        <source>Schema</source>
        <translation>表结构</translation>
    </message>
    <message>
        <source>The fix, proven: {}</source>
        <translation>已验证的修复：{}</translation>
    </message>
    <message>
        <source>What the application must do</source>
        <translation>应用必须做的事</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>No fix is proven</source>
        <translation>没有已验证的修复</translation>
    </message>
    <message>
        <source>No fix has been tested for this kind.</source>
        <translation>尚未为此类死锁测试任何修复。</translation>
    </message>
    <message>
        <source>Tried, and refuted: {}. {}</source>
        <translation>已尝试并被否定：{}。{}</translation>
    </message>
    <message>
        <source>Also proven: {}.</source>
        <translation>同样已验证：{}。</translation>
    </message>
    <message>
        <source>Untested advice: {}. {}</source>
        <translation>未测试的建议：{}。{}</translation>
    </message>
    <message>
        <source>Deadlock: {}</source>
        <translation>死锁：{}</translation>
    </message>
    <message>
        <source>This page is masked: every number and text in its statements is a stand-in, so copy none of them.</source>
        <translation>本页已脱敏：语句中的所有数字和文本都是替代值，请勿照抄。</translation>
    </message>
    <message>
        <source>What happens</source>
        <translation>发生了什么</translation>
    </message>
    <message>
        <source>The statements with the fix</source>
        <translation>修复后的语句</translation>
    </message>
    <message>
        <source>To see it happen</source>
        <translation>亲眼看它发生</translation>
    </message>
    <message>
        <source>Save this as deadlock.sql, and run: lockscope deadlock.sql</source>
        <translation>将以下内容保存为 deadlock.sql，然后运行：lockscope deadlock.sql</translation>
    </message>
    <message>
        <source>{} took its lock with: {}</source>
        <translation>{} 加锁的语句：{}</translation>
    </message>
    <message>
        <source>To turn it off again:</source>
        <translation>再次关闭的方法：</translation>
    </message>
    <message>
        <source>{} each look like a dump. Give one file with all the definitions.</source>
        <translation>{} 看起来都是转储文件。请提供一个包含全部定义的文件。</translation>
    </message>
    <message>
        <source>{} round</source>
        <translation>{} 轮</translation>
    </message>
    <message>
        <source>{} statement</source>
        <translation>{} 条语句</translation>
    </message>
    <message>
        <source>{} transaction</source>
        <translation>{} 个事务</translation>
    </message>
    <message>
        <source>{} template</source>
        <translation>{} 个模板</translation>
    </message>
    <message>
        <source>{} schema</source>
        <translation>{} 个库</translation>
    </message>
    <message>
        <source>{} unchanged statement</source>
        <translation>{} 条未改动的语句</translation>
    </message>
    <message>
        <source>{} kind</source>
        <translation>{} 类</translation>
    </message>
    <message>
        <source>{} more lock</source>
        <translation>还有 {} 个锁</translation>
    </message>
    <message>
        <source>{} other statement</source>
        <translation>其他 {} 条语句</translation>
    </message>
    <message>
        <source>{} rounds</source>
        <translation>{} 轮</translation>
    </message>
    <message>
        <source>{} statements</source>
        <translation>{} 条语句</translation>
    </message>
    <message>
        <source>{} transactions</source>
        <translation>{} 个事务</translation>
    </message>
    <message>
        <source>{} templates</source>
        <translation>{} 个模板</translation>
    </message>
    <message>
        <source>{} schemas</source>
        <translation>{} 个库</translation>
    </message>
    <message>
        <source>{} unchanged statements</source>
        <translation>{} 条未改动的语句</translation>
    </message>
    <message>
        <source>{} kinds</source>
        <translation>{} 类</translation>
    </message>
    <message>
        <source>{} more locks</source>
        <translation>还有 {} 个锁</translation>
    </message>
    <message>
        <source>{} other statements</source>
        <translation>其他 {} 条语句</translation>
    </message>
    <message>
        <source>It deadlocks once further rows match, on {}.</source>
        <translation>在 {} 上，一旦有更多的行匹配，它就会死锁。</translation>
    </message>
    <message>
        <source>A deadlock, which the server reports as error {}: {}</source>
        <translation>这是死锁，服务器把它报告为错误 {}：{}</translation>
    </message>
    <message>
        <source>  {} waiting: {}</source>
        <translation>  {} 个在等待：{}</translation>
    </message>
    <message>
        <source>{} ran. The search is {}.</source>
        <translation>已运行 {}。搜索{}。</translation>
    </message>
    <message>
        <source>Assumed: {}</source>
        <translation>假设：{}</translation>
    </message>
    <message>
        <source>It said: {}</source>
        <translation>它的输出：{}</translation>
    </message>
    <message>
        <source>Recording: {}</source>
        <translation>录制文件：{}</translation>
    </message>
    <message>
        <source>--clients takes a whole number, up to {}.</source>
        <translation>--clients 需要一个整数，最大为 {}。</translation>
    </message>
    <message>
        <source>For: {}</source>
        <translation>针对：{}</translation>
    </message>
    <message>
        <source>In the transaction “{}”:</source>
        <translation>在事务“{}”中：</translation>
    </message>
    <message>
        <source>Left: </source>
        <translation>仍存在：</translation>
    </message>
    <message>
        <source>Created: </source>
        <translation>新产生：</translation>
    </message>
    <message>
        <source>Tried, and not recommended:</source>
        <translation>已尝试但不推荐：</translation>
    </message>
    <message>
        <source>A replay repeats the logged decisions, so errors 1062 and 1452 may come from the replay and not from the application.</source>
        <translation>重放会照搬日志中的分支，因此错误 1062 和 1452 可能来自重放本身，而非应用程序。</translation>
    </message>
    <message>
        <source>--all tests changes on the whole application, so it needs a query log. Give one with --log.</source>
        <translation>--all 会针对整个应用测试修改，因此需要查询日志。请用 --log 提供。</translation>
    </message>
    <message>
        <source>No fix is tested. {}</source>
        <translation>没有测试任何修复。{}</translation>
    </message>
    <message>
        <source>These verdicts cover only those transactions. A change can make others deadlock: `lockscope fix --all` tests against the whole log.</source>
        <translation>这些结论只涵盖上述事务。一项修改可能让其他事务死锁：`lockscope fix --all` 会针对整份日志进行测试。</translation>
    </message>
    <message>
        <source>--try tests your fix of one scenario, and --all looks for changes itself. Give only one.</source>
        <translation>--try 测试你对一个场景的修复，--all 则自行寻找修改。请只给出一个。</translation>
    </message>
    <message>
        <source>Several files, --write-log and --output need --all.</source>
        <translation>多个文件、--write-log 和 --output 需要与 --all 一起使用。</translation>
    </message>
    <message>
        <source>It holds if: {}</source>
        <translation>成立的条件：{}</translation>
    </message>
    <message>
        <source>This is from the server&apos;s current status. Its latest deadlock may be another than yours.</source>
        <translation>以下内容来自服务器的当前状态。其中最近的死锁可能不是你遇到的那一个。</translation>
    </message>
    <message>
        <source>Would wait, {} × in the log: {}</source>
        <translation>将会等待，在日志中出现 {} 次：{}</translation>
    </message>
    <message>
        <source>Give preflight either one file, or -e and a statement.</source>
        <translation>请给 preflight 一个文件，或者用 -e 给出一条语句。</translation>
    </message>
    <message>
        <source>Give preflight either a dump with --schema, or a server and --database NAME.</source>
        <translation>请用 --schema 给 preflight 一份转储，或者给出服务器和 --database NAME。</translation>
    </message>
    <message>
        <source>Against the baseline:</source>
        <translation>与基线相比：</translation>
    </message>
    <message>
        <source>remaining</source>
        <translation>仍存在</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新出现</translation>
    </message>
    <message>
        <source>gone</source>
        <translation>已消失</translation>
    </message>
    <message>
        <source>About {:.0f} s were lost by {}. Timeouts: {}.</source>
        <translation>{1} 共损失约 {0:.0f} 秒。超时：{2} 次。</translation>
    </message>
    <message>
        <source>Conditional fix: {}. It assumes: {}</source>
        <translation>有条件的修复：{}。它假设：{}</translation>
    </message>
    <message>
        <source>Race, with no deadlock: {}</source>
        <translation>竞态，没有死锁：{}</translation>
    </message>
    <message>
        <source>Gone since the baseline: {}</source>
        <translation>自基线以来已消失：{}</translation>
    </message>
    <message>
        <source>Your tables are like those that were inferred from the report. Their CREATE TABLE statements would settle that.</source>
        <translation>你的表与根据报告推断出的表相似。提供它们的 CREATE TABLE 语句即可确认。</translation>
    </message>
    <message>
        <source>The dump&apos;s rows of {} have text that is not UTF-8. Name its encoding with --encoding, or in the open dialog.</source>
        <translation>转储中 {} 的行含有非 UTF-8 文本。请用 --encoding 或在打开对话框中指定其编码。</translation>
    </message>
    <message>
        <source>{}: files that are packed with zstd or hold rows as text are left out. Unpack the former; for the latter, add a mysqldump.</source>
        <translation>{}：用 zstd 压缩的文件和以文本保存行的文件已被略过。前者请先解压；后者请另外提供一份 mysqldump。</translation>
    </message>
    <message>
        <source>This is the likeliest cause, and not a certain one. These fit the report too: {}.</source>
        <translation>这是最可能的原因，但并不确定。以下原因也与报告相符：{}。</translation>
    </message>
    <message>
        <source>Know these keys at that point. The transaction uses each of them later anyway.</source>
        <translation>你的代码在此处就必须知道这些键。它们都是该事务稍后本来就要用到的。</translation>
    </message>
    <message>
        <source>Work in chunks, by primary key</source>
        <translation>按主键分批处理</translation>
    </message>
    <message>
        <source>Run the statement for one stretch of the primary key at a time, and commit after each. Nobody then waits longer than one chunk takes.</source>
        <translation>每次只对主键的一段执行该语句，每段之后提交。这样任何会话的等待都不会超过处理一批的时间。</translation>
    </message>
    <message>
        <source>It is no longer all or nothing, and others see it half done.</source>
        <translation>它不再是要么全做要么全不做，其他会话会看到做到一半的状态。</translation>
    </message>
    <message>
        <source>A small copy has too few rows to show the waiting that it saves.</source>
        <translation>小副本的行数太少，无法体现它节省的等待时间。</translation>
    </message>
    <message>
        <source>Give the DDL a short timeout, and retry</source>
        <translation>给 DDL 设置较短的超时，并重试</translation>
    </message>
    <message>
        <source>It shortens the wait, and does not remove it.</source>
        <translation>它缩短等待，但不能消除等待。</translation>
    </message>
    <message>
        <source>A merge locks entries in each of its indexes, for other rows too, and then their primary records. One index on all the columns of the condition ends that.</source>
        <translation>索引合并会在它用到的每个索引中锁定条目，包括其他行的条目，然后再锁定它们的主键记录。在条件的所有列上建一个索引即可避免。</translation>
    </message>
    <message>
        <source>a child table</source>
        <translation>某个子表</translation>
    </message>
    <message>
        <source>{} holds the {}, and had already changed a row. Most likely it wrote a row of {}, whose foreign key share-locks the parent until the transaction ends. Any number of sessions can share that lock, and then none of them can update the parent, as {} of {} tries to.</source>
        <translation>{} 持有{}，并且已经修改过一行。它很可能写入了 {} 的一行，该表的外键会对父行加共享锁，直到事务结束。任意多个会话都可以共享这把锁，之后它们都无法更新父行，而 {}（属于 {}）正要这样做。</translation>
    </message>
    <message>
        <source>Does {} have an index for {}? Its CREATE TABLE would settle that.</source>
        <translation>{} 上有适用于 {} 的索引吗？提供它的 CREATE TABLE 即可确认。</translation>
    </message>
    <message>
        <source>its last statement</source>
        <translation>它的最后一条语句</translation>
    </message>
    <message>
        <source>a write to a child table, a read in share mode, an INSERT that meets a duplicate, or a subquery in a write</source>
        <translation>对子表的写入、共享模式的读取、遇到重复键的 INSERT，或写语句中的子查询</translation>
    </message>
    <message>
        <source>a FOR UPDATE read, an UPDATE or a DELETE, and check which index it uses</source>
        <translation>FOR UPDATE 读取、UPDATE 或 DELETE，并检查它使用哪个索引</translation>
    </message>
    <message>
        <source>Before {}, what does the transaction of {} send that locks {}? Look in its code for {}.</source>
        <translation>在 {} 之前，{} 的事务发送了什么会锁定 {} 的语句？请在它的代码中查找{}。</translation>
    </message>
    <message>
        <source>One transaction locks a large part of the table</source>
        <translation>一个事务锁定了表的很大一部分</translation>
    </message>
    <message>
        <source>{} has {} rows locked to change {}, with {}. Whoever writes any of them waits until it ends.</source>
        <translation>{} 锁定了 {} 行，只为修改 {} 行，所用语句是 {}。任何要写其中某一行的会话都得等它结束。</translation>
    </message>
    <message>
        <source>InnoDB locks what a statement reads, not what it changes, so it most likely has no good index. `lockscope preflight` shows its plan.</source>
        <translation>InnoDB 锁定的是语句读取的行，而不是它修改的行，所以它很可能没有合适的索引。`lockscope preflight` 可以显示它的执行计划。</translation>
    </message>
    <message>
        <source>It is running no statement now, but has not committed.</source>
        <translation>它现在没有在执行语句，但还没有提交。</translation>
    </message>
    <message>
        <source>Many transactions queue for one row</source>
        <translation>许多事务在为同一行排队</translation>
    </message>
    <message>
        <source>{} sessions wait for the {}, with {}. Each keeps it until it commits, so they run one at a time for all of that while.</source>
        <translation>{} 个会话在等待{}，所用语句是 {}。每个会话都持有该锁直到提交，所以在这段时间里它们只能逐个执行。</translation>
    </message>
    <message>
        <source>It was not run, so how much waiting it saves is unknown.</source>
        <translation>它没有被运行过，所以能节省多少等待时间尚不清楚。</translation>
    </message>
    <message>
        <source>On a large table, use a tool that copies it in the background, such as gh-ost or pt-online-schema-change.</source>
        <translation>对于大表，请使用在后台复制表的工具，例如 gh-ost 或 pt-online-schema-change。</translation>
    </message>
    <message>
        <source>Add these options, so that the server refuses it if it would block: {}</source>
        <translation>加上这些选项，如果会造成阻塞，服务器就会拒绝执行：{}</translation>
    </message>
    <message>
        <source>It fails on the copy: {} (error {})</source>
        <translation>它在副本上执行失败：{}（错误 {}）</translation>
    </message>
    <message>
        <source>The server takes no ALGORITHM for it, so what it blocks is unknown.</source>
        <translation>服务器不接受为它指定 ALGORITHM，所以它会阻塞什么尚不清楚。</translation>
    </message>
    <message>
        <source>There is no statement to check.</source>
        <translation>没有可检查的语句。</translation>
    </message>
    <message>
        <source>Your server is {}, but the copy ran on {}, which may do otherwise.</source>
        <translation>你的服务器是 {}，但副本运行在 {} 上，行为可能不同。</translation>
    </message>
    <message>
        <source>Your server does not have the earlier statements&apos; changes, which may give it another plan.</source>
        <translation>你的服务器上还没有前面各语句所做的修改，这些修改可能改变它的执行计划。</translation>
    </message>
    <message>
        <source>Which transactions would wait for its rows can be tried only on a dump.</source>
        <translation>哪些事务会等待它的行，只能在转储上测试。</translation>
    </message>
    <message>
        <source>Not all rows of {} could be loaded within {} s, so their statements may have other query plans than in production.</source>
        <translation>未能在 {1} 秒内加载 {0} 的全部行，因此相关语句的执行计划可能与生产环境不同。</translation>
    </message>
    <message>
        <source>What it would lock is unknown.</source>
        <translation>它会锁定什么尚不清楚。</translation>
    </message>
    <message>
        <source>It runs with ALGORITHM={}.</source>
        <translation>它以 ALGORITHM={} 运行。</translation>
    </message>
    <message>
        <source>Reads and writes of the table stop until it ends.</source>
        <translation>在它结束之前，对该表的读写都会停止。</translation>
    </message>
    <message>
        <source>Writes to the table stop until it ends; reads go on.</source>
        <translation>在它结束之前，对该表的写入会停止；读取不受影响。</translation>
    </message>
    <message>
        <source>Reads and writes go on.</source>
        <translation>读写都不受影响。</translation>
    </message>
    <message>
        <source>About {} row locks</source>
        <translation>约 {} 个行锁</translation>
    </message>
    <message>
        <source>{}, to change {}.</source>
        <translation>{}，用于修改 {}。</translation>
    </message>
    <message>
        <source>It locks the whole table.</source>
        <translation>它会锁定整个表。</translation>
    </message>
    <message>
        <source>It uses the index {}.</source>
        <translation>它使用索引 {}。</translation>
    </message>
    <message>
        <source>Even planning it could lock rows on your server, so it was not asked. A dump, with --schema, can answer.</source>
        <translation>即使只是生成执行计划也可能锁定你服务器上的行，所以没有询问服务器。用 --schema 提供转储即可得到答案。</translation>
    </message>
    <message>
        <source>This account may not ask for the plan of a write, so this is the plan of a SELECT with the same condition. The write may use another index.</source>
        <translation>此账户无权查看写语句的执行计划，所以这是条件相同的 SELECT 的执行计划。写语句可能使用别的索引。</translation>
    </message>
    <message>
        <source>The server gives no plan for it: it matches no row, or it has a mistake.</source>
        <translation>服务器没有给出它的执行计划：它不匹配任何行，或者语句有误。</translation>
    </message>
    <message>
        <source>How many rows it changes is unknown, since counting them would load your server.</source>
        <translation>它会修改多少行尚不清楚，因为统计行数会给你的服务器增加负载。</translation>
    </message>
    <message>
        <source>It scans until it has found enough rows, so it may lock up to the whole table.</source>
        <translation>它会一直扫描到找到足够的行为止，所以最多可能锁定整个表。</translation>
    </message>
    <message>
        <source>The text column {} is compared with a number, so its index is of no use. Quote the value.</source>
        <translation>文本列 {} 在与数字比较，因此它的索引用不上。请给该值加上引号。</translation>
    </message>
    <message>
        <source>Run it in chunks, each a transaction of its own, and raise @first by {} each time: {}</source>
        <translation>请分批执行，每批一个事务，每次把 @first 增加 {}：{}</translation>
    </message>
    <message>
        <source>Your fix has the sessions {}, but the original has {}. Keep their names, so that they can be compared.</source>
        <translation>你的修复中的会话是 {}，而原场景中是 {}。请保持名称不变，以便比较。</translation>
    </message>
    <message>
        <source>Your own fix</source>
        <translation>你自己的修复</translation>
    </message>
    <message>
        <source>Your code runs a statement like “{}”. That is a guess.</source>
        <translation>你的代码会执行“{}”或类似的语句，这是一个猜测。</translation>
    </message>
    <message>
        <source>No interleaving that ran went wrong, but the search is incomplete. {}</source>
        <translation>已运行的交错方式都没有出错，但搜索不完整。{}</translation>
    </message>
    <message>
        <source>Nothing goes wrong in the {} that can differ, pauses inside statements included, on this data and {}.</source>
        <translation>在可能产生不同结果的 {} 中都没有出错（包括语句内部的暂停），基于这份数据和 {}。</translation>
    </message>
    <message>
        <source>It does the same work as the original, also when more rows match.</source>
        <translation>它完成的工作与原来相同，在更多行匹配时也是如此。</translation>
    </message>
    <message>
        <source>It does the same work as the original.</source>
        <translation>它完成的工作与原来相同。</translation>
    </message>
    <message>
        <source>pt-deadlock-logger keeps neither the records nor the kinds of the locks. SHOW ENGINE INNODB STATUS has them.</source>
        <translation>pt-deadlock-logger 既不保存记录，也不保存锁的类型。SHOW ENGINE INNODB STATUS 中有这些信息。</translation>
    </message>
    <message>
        <source>A Galera conflict names its statements, but no lock.</source>
        <translation>Galera 冲突会给出相关语句，但不给出锁。</translation>
    </message>
    <message>
        <source>A process list never names the blocker. Look for a session that sleeps in an open transaction: `lockscope capture` or sys.schema_table_lock_waits shows it.</source>
        <translation>进程列表从不指出阻塞者。请查找在未结束的事务中休眠的会话：`lockscope capture` 或 sys.schema_table_lock_waits 可以显示它。</translation>
    </message>
    <message>
        <source>The text is empty.</source>
        <translation>文本为空。</translation>
    </message>
    <message>
        <source>This is error 1213 as the application saw it: a deadlock, for which the server rolled back the whole transaction. The locks are in the server&apos;s report. Run SHOW ENGINE INNODB STATUS\G there before the next deadlock replaces it, or give `lockscope read` this file with a connection, and it fetches the report. SET GLOBAL innodb_print_all_deadlocks = ON keeps every one in the error log.</source>
        <translation>这是应用看到的错误 1213：发生了死锁，服务器已回滚整个事务。锁的信息在服务器的报告中。请在下一次死锁覆盖它之前，在服务器上运行 SHOW ENGINE INNODB STATUS\G；或者把此文件连同连接信息交给 `lockscope read`，由它获取报告。SET GLOBAL innodb_print_all_deadlocks = ON 会把每次死锁都记入错误日志。</translation>
    </message>
    <message>
        <source>This is error 1205 as the application saw it: a statement waited too long for a lock, and only that statement was rolled back. The server keeps no report of it. While it waits, SHOW ENGINE INNODB STATUS\G or sys.innodb_lock_waits shows the wait; `lockscope capture` records the next one, with its blocker.</source>
        <translation>这是应用看到的错误 1205：一条语句等待锁的时间过长，只有这条语句被回滚。服务器不会为此保留报告。在它等待期间，SHOW ENGINE INNODB STATUS\G 或 sys.innodb_lock_waits 可以显示该等待；`lockscope capture` 会记录下一次等待及其阻塞者。</translation>
    </message>
    <message>
        <source>This is a process list, in which nobody waits for a metadata lock. It does not show waits for rows: sys.innodb_lock_waits or SHOW ENGINE INNODB STATUS\G does.</source>
        <translation>这是一份进程列表，其中没有会话在等待元数据锁。它不显示对行的等待：请使用 sys.innodb_lock_waits 或 SHOW ENGINE INNODB STATUS\G。</translation>
    </message>
    <message>
        <source>LockScope does not recognise this text, so it cannot tell whether it shows a deadlock. It reads the output of SHOW ENGINE INNODB STATUS\G, error logs, sys.innodb_lock_waits, data_locks, process lists and pt-deadlock-logger&apos;s output.</source>
        <translation>LockScope 无法识别这段文本，因此无法判断其中是否有死锁。它可以读取 SHOW ENGINE INNODB STATUS\G 的输出、错误日志、sys.innodb_lock_waits、data_locks、进程列表和 pt-deadlock-logger 的输出。</translation>
    </message>
    <message>
        <source>{}: {} events are left out, because they are compressed or exceed 64 MB. The output of mysqlbinlog --verbose --base64-output=DECODE-ROWS has them.</source>
        <translation>{}：有 {} 个事件被略过，因为它们经过压缩或超过 64 MB。mysqlbinlog --verbose --base64-output=DECODE-ROWS 的输出中包含这些事件。</translation>
    </message>
    <message>
        <source>Some strings of the log are not UTF-8, and are taken for binary values. If they are text, name its encoding with --encoding, or in the open dialog.</source>
        <translation>日志中有些字符串不是 UTF-8，已被当作二进制值。如果它们是文本，请用 --encoding 或在打开对话框中指定其编码。</translation>
    </message>
    <message>
        <source>The log starts with its newest entry, and is too large to be reversed: the limit is {} MB. Export it oldest first.</source>
        <translation>该日志以最新的条目开头，而且太大，无法倒转：上限是 {} MB。请按从旧到新的顺序导出。</translation>
    </message>
    <message>
        <source>(masked)</source>
        <translation>（已脱敏）</translation>
    </message>
    <message>
        <source>The search ended at its first result.</source>
        <translation>搜索在得到第一个结果时就结束了。</translation>
    </message>
    <message>
        <source>“{}” of {} always meets a duplicate key, and its session goes on after that error.</source>
        <translation>{1} 的“{0}”总会遇到重复键，而它的会话在该错误之后继续执行。</translation>
    </message>
    <message>
        <source>below REPEATABLE READ, an index merge frees most of its locks before they can be listed</source>
        <translation>在低于 REPEATABLE READ 的级别下，索引合并的大部分锁在能被列出之前就已释放</translation>
    </message>
    <message>
        <source>The server has no report of this deadlock, so the request that closed the cycle is inferred.</source>
        <translation>服务器没有这次死锁的报告，所以形成环的那个请求是推断出来的。</translation>
    </message>
    <message>
        <source>The program of --start has ended: {}</source>
        <translation>--start 的程序已经结束：{}</translation>
    </message>
    <message>
        <source>The time was up after {} interleavings. --budget gives more.</source>
        <translation>运行 {} 种交错方式后时间用完。--budget 可以给出更多时间。</translation>
    </message>
    <message>
        <source>The program does not repeat itself: after the same start it sent other statements, so some interleavings may be missing.</source>
        <translation>该程序的行为不可重复：相同的开头之后它发送了不同的语句，因此可能漏掉了一些交错方式。</translation>
    </message>
    <message>
        <source>Requests take turns between statements, and never inside one.</source>
        <translation>各请求在语句之间轮流执行，不会在一条语句内部切换。</translation>
    </message>
    <message>
        <source>The rows of {} cannot be put back between runs. With triggers, a table can have 1,000 rows at most.</source>
        <translation>无法在各次运行之间恢复 {} 的行。有触发器时，一个表最多只能有 1,000 行。</translation>
    </message>
    <message>
        <source>The application demands TLS, which LockScope&apos;s port on 127.0.0.1 does not offer. Turn that off for this run.</source>
        <translation>应用要求使用 TLS，而 LockScope 在 127.0.0.1 上的端口不提供 TLS。请在本次运行中关闭它。</translation>
    </message>
    <message>
        <source>The database has no tables. Give them with --schema, or let --start make them.</source>
        <translation>数据库中没有表。请用 --schema 提供，或者让 --start 创建。</translation>
    </message>
    <message>
        <source>A request does not end, even when it runs alone.</source>
        <translation>有一个请求即使单独运行也不会结束。</translation>
    </message>
    <message>
        <source>Request {} sent no statement on a table. It has to connect to DATABASE_URL, or to MYSQL_HOST and MYSQL_TCP_PORT as MYSQL_USER with MYSQL_PWD, and without TLS. It said: {}</source>
        <translation>请求 {} 没有发送任何涉及表的语句。它必须连接到 DATABASE_URL，或者以 MYSQL_USER 和 MYSQL_PWD 连接到 MYSQL_HOST 和 MYSQL_TCP_PORT，并且不使用 TLS。它的输出：{}</translation>
    </message>
    <message>
        <source>A statement fails with error {} even when the requests run one after another.</source>
        <translation>即使各请求依次运行，也有一条语句以错误 {} 失败。</translation>
    </message>
    <message>
        <source>Every request fails even when they run one after another: {}</source>
        <translation>即使依次运行，每个请求也都失败了：{}</translation>
    </message>
    <message>
        <source>The statements that the requests sent, each as it was seen. A, B and so on are the requests in their order.</source>
        <translation>各请求发送的语句，均与实际看到的一致。A、B 等依次代表各个请求。</translation>
    </message>
    <message>
        <source>request {} fails</source>
        <translation>请求 {} 失败</translation>
    </message>
    <message>
        <source>attach needs from 2 to {} commands, each after --request.</source>
        <translation>attach 需要 2 到 {} 条命令，每条跟在 --request 之后。</translation>
    </message>
    <message>
        <source>“{}” came from no request, or beside another statement of its request, so it was not interleaved.</source>
        <translation>“{}”不属于任何请求，或者与同一请求的另一条语句同时发出，所以没有参与交错。</translation>
    </message>
    <message>
        <source>A request that sent nothing while another was held waits for a lock outside the database.</source>
        <translation>在另一个请求被暂停期间没有发送任何内容的请求，是在等待数据库之外的锁。</translation>
    </message>
    <message>
        <source>One writer of {} at a time</source>
        <translation>同一时间只允许一个会话写 {}</translation>
    </message>
    <message>
        <source>Check that GET_LOCK returned 1, and release the lock on every path, errors included.</source>
        <translation>检查 GET_LOCK 是否返回 1，并在每条路径上释放该锁，包括出错的路径。</translation>
    </message>
    <message>
        <source>Run the whole transaction again after error 1213, {} times in all at most.</source>
        <translation>在错误 1213 之后重新运行整个事务，总共最多 {} 次。</translation>
    </message>
    <message>
        <source>A value that a write computes with a subquery may miss what others have not yet committed.</source>
        <translation>写语句通过子查询算出的值可能漏掉其他会话尚未提交的内容。</translation>
    </message>
    <message>
        <source>Your code does not rely on a locking read to keep others from inserting a missing row. Where it does, add a unique key.</source>
        <translation>你的代码不依赖加锁读来阻止其他会话插入不存在的行。如有依赖，请添加唯一键。</translation>
    </message>
    <message>
        <source>Lock the row of {} first</source>
        <translation>先锁定 {} 的行</translation>
    </message>
    <message>
        <source>Each of these transactions starts by locking the row of {} to which its work belongs. A second one waits there, while it holds nothing that the first needs.</source>
        <translation>这些事务都以锁定其工作所属的那一行 {} 开始。第二个事务会在那里等待，此时它不持有第一个事务需要的任何东西。</translation>
    </message>
    <message>
        <source>They run one at a time for each row of {}.</source>
        <translation>对于 {} 的每一行，它们只能逐个执行。</translation>
    </message>
    <message>
        <source>Take this lock in every transaction that writes {}, new code included.</source>
        <translation>在每个写 {} 的事务中都要获取这把锁，包括新写的代码。</translation>
    </message>
    <message>
        <source>What is left</source>
        <translation>遗留的问题</translation>
    </message>
    <message>
        <source>Replaying the log under load</source>
        <translation>正在负载下回放日志</translation>
    </message>
    <message>
        <source>Scanning the log</source>
        <translation>正在扫描日志</translation>
    </message>
    <message>
        <source>Scanning the log as it runs with the changes</source>
        <translation>正在扫描应用修改之后的日志</translation>
    </message>
    <message>
        <source>Testing under load: {}</source>
        <translation>正在负载下测试：{}</translation>
    </message>
    <message>
        <source>Under load: {:.1f} such deadlocks in 1,000 transactions, against {:.1f} without it, at {:.0f}% of the throughput.</source>
        <translation>在负载下：每 1,000 个事务中有 {:.1f} 次此类死锁，不做此修改时为 {:.1f} 次，吞吐量为原来的 {:.0f}%。</translation>
    </message>
    <message>
        <source>It adds errors: {}.</source>
        <translation>它带来了新的错误：{}。</translation>
    </message>
    <message>
        <source>Testing in every interleaving: {}</source>
        <translation>正在测试每种交错方式：{}</translation>
    </message>
    <message>
        <source>Testing all changes together</source>
        <translation>正在一起测试所有修改</translation>
    </message>
    <message>
        <source>With all changes together: {}</source>
        <translation>所有修改一起应用时：{}</translation>
    </message>
    <message>
        <source>The deadlocks that are left in these tables are retried.</source>
        <translation>这些表中遗留的死锁会被重试。</translation>
    </message>
    <message>
        <source>What the new scan could not decide does not deadlock either. It did not under load.</source>
        <translation>新一轮扫描未能判定的部分也不会死锁。它们在并发重放中没有死锁。</translation>
    </message>
    <message>
        <source>Under load with retries: {} in {}, of which {} failed on every try.</source>
        <translation>带重试的负载下：{1}中发生 {0}，其中 {2} 个事务每次尝试都失败。</translation>
    </message>
    <message>
        <source>These transactions have no effect outside the database, so that they can run twice.</source>
        <translation>这些事务在数据库之外没有副作用，因此可以运行两次。</translation>
    </message>
    <message>
        <source>Before: {}</source>
        <translation>修改前：{}</translation>
    </message>
    <message>
        <source>After: {}</source>
        <translation>修改后：{}</translation>
    </message>
    <message>
        <source>No kind of deadlock is known to be left.</source>
        <translation>没有已知的遗留死锁类型。</translation>
    </message>
    <message>
        <source>Kinds that are left: {}. Kinds that the changes create: {}.</source>
        <translation>遗留的类型：{}。修改产生的类型：{}。</translation>
    </message>
    <message>
        <source>The last scan was complete.</source>
        <translation>最后一次扫描是完整的。</translation>
    </message>
    <message>
        <source>The last scan was incomplete: {}</source>
        <translation>最后一次扫描不完整：{}</translation>
    </message>
    <message>
        <source>All this covers the log&apos;s transactions only, with their branches as logged, on the dump&apos;s rows and {}.</source>
        <translation>以上结论只涵盖日志中的事务及其记录下来的分支，基于转储中的行和 {}。</translation>
    </message>
    <message>
        <source>No transaction of the log locks rows in the dump&apos;s tables, so there is nothing to replay.</source>
        <translation>日志中没有事务锁定转储中各表的行，所以没有可回放的内容。</translation>
    </message>
    <message>
        <source>{} -- each {} of {} that the transaction goes on to lock</source>
        <translation>{0} -- 该事务随后要锁定的 {2} 的每个 {1}</translation>
    </message>
    <message>
        <source>{} -- the value that the transaction uses for {}</source>
        <translation>{} -- 该事务用于 {} 的值</translation>
    </message>
    <message>
        <source>{} -- its rows sorted by {}</source>
        <translation>{} -- 各行按 {} 排序</translation>
    </message>
    <message>
        <source>{} -- the rounds of this loop sorted by the row&apos;s key</source>
        <translation>{} -- 此循环的各轮按行的键排序</translation>
    </message>
    <message>
        <source>The replay under load was ended after {} s, before the log&apos;s end.</source>
        <translation>负载下的回放在 {} 秒后被终止，尚未到达日志末尾。</translation>
    </message>
    <message>
        <source>{} in {} from {} clients, at {:.0f} a second. Other errors: {}.</source>
        <translation>{2} 个客户端的 {1}中发生 {0}，每秒 {3:.0f} 个事务。其他错误：{4}。</translation>
    </message>
    <message>
        <source>At most the log&apos;s first {} transactions that lock are replayed under load.</source>
        <translation>负载下最多回放日志中前 {} 个加锁的事务。</translation>
    </message>
    <message>
        <source>The log has a ? in the place of its values, as MariaDB writes for a bulk execute. Turn bulk statements off in the driver while you log, or give the binary log.</source>
        <translation>日志中它的值都是 ?，MariaDB 记录批量执行时就是这样。请在记录日志期间关闭驱动的批量语句，或者提供二进制日志。</translation>
    </message>
    <message>
        <source>It has text that is not UTF-8. Name the log&apos;s encoding with --encoding, or in the open dialog.</source>
        <translation>它含有非 UTF-8 文本。请用 --encoding 或在打开对话框中指定日志的编码。</translation>
    </message>
    <message>
        <source>Two requests look for a row, find none, and both insert it</source>
        <translation>两个请求查找同一行，都没有找到，于是都插入了它</translation>
    </message>
    <message>
        <source>No unique key of {0} lies within ({1}), and the read locks nothing, so both INSERTs succeed. Add a unique key on {0} ({1}), and read the row again after error 1062.</source>
        <translation>{0} 没有任何唯一键落在 ({1}) 之内，而该读取不加锁，所以两条 INSERT 都会成功。请在 {0} ({1}) 上添加唯一键，并在错误 1062 之后重新读取该行。</translation>
    </message>
    <message>
        <source>The application inserts the row only if that read finds none, and two requests come for the same {}.</source>
        <translation>应用只在该读取没有找到行时才插入，并且有两个请求针对相同的 {}。</translation>
    </message>
    <message>
        <source>A row changes after the transaction&apos;s first read, and its write fails with error 1020</source>
        <translation>某一行在事务首次读取之后被修改，于是写入以错误 1020 失败</translation>
    </message>
    <message>
        <source>With innodb_snapshot_isolation, the server rolls such a transaction back. Lock the row with the first read, use READ COMMITTED, or run the transaction again after error 1020.</source>
        <translation>启用 innodb_snapshot_isolation 时，服务器会回滚这样的事务。请在首次读取时就锁定该行、使用 READ COMMITTED，或在错误 1020 之后重新运行该事务。</translation>
    </message>
    <message>
        <source>Two such requests come for the same row.</source>
        <translation>有两个这样的请求针对同一行。</translation>
    </message>
    <message>
        <source>On the small copy it has another query plan than on the whole dump, and so takes other locks.</source>
        <translation>它在小副本上的执行计划与在完整转储上不同，因此获取的锁也不同。</translation>
    </message>
    <message>
        <source>Statements that got an index hint, so that they have the query plans of the whole dump: {}.</source>
        <translation>为得到完整转储上的执行计划而加了索引提示的语句数：{}。</translation>
    </message>
    <message>
        <source>The log could not be replayed under load: {}</source>
        <translation>无法在负载下回放该日志：{}</translation>
    </message>
    <message>
        <source>Making scenarios of the deadlocks that happened under load</source>
        <translation>正在把负载中遇到的死锁做成场景</translation>
    </message>
    <message>
        <source>Keeps deleted records from being purged, as a busy server would.</source>
        <translation>使已删除的记录不被清除，与有负载时一样。</translation>
    </message>
    <message>
        <source>{} requests run at the same time, as they did when the log was replayed under load.</source>
        <translation>{} 个请求同时运行，与在负载下回放日志时一样。</translation>
    </message>
    <message>
        <source>They deadlocked when the log was replayed under load, but no scenario was found that does so every time. `lockscope race` on the log shows it.</source>
        <translation>在负载下回放日志时它们发生了死锁，但没有找到每次都会死锁的场景。对该日志运行 `lockscope race` 可以看到它。</translation>
    </message>
    <message>
        <source>LockScope cannot parse “{}”, so it was tried only with the values that the log has.</source>
        <translation>LockScope 无法解析“{}”，所以只用日志中的值对它进行了尝试。</translation>
    </message>
    <message>
        <source>a prepared statement&apos;s lock name could be one that your application uses. Use the sandbox.</source>
        <translation>预处理语句中的锁名可能正是你的应用在用的。请使用沙箱。</translation>
    </message>
    <message>
        <source>Your server, {}, locks here as {} does, on which this ran.</source>
        <translation>你的服务器 {} 在这里的加锁行为与本次运行所用的 {} 相同。</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Statements</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>Changes against deadlocks</source>
        <translation>消除死锁的修改</translation>
    </message>
    <message>
        <source>What the changes create</source>
        <translation>修改产生的问题</translation>
    </message>
    <message>
        <source>{}: the name must end in .md or .html, which picks the format.</source>
        <translation>{}：名称必须以 .md 或 .html 结尾，扩展名决定格式。</translation>
    </message>
    <message>
        <source>{} interleaving</source>
        <translation>{} 种交错方式</translation>
    </message>
    <message>
        <source>{} interleavings</source>
        <translation>{} 种交错方式</translation>
    </message>
    <message>
        <source>The fix, on conditions: {}</source>
        <translation>有条件成立的修复：{}</translation>
    </message>
    <message>
        <source>Also passed, on conditions: {}.</source>
        <translation>同样通过，但有条件：{}。</translation>
    </message>
    <message>
        <source>The server refuses an update that would overwrite another</source>
        <translation>服务器拒绝了一次会覆盖另一次更新的更新</translation>
    </message>
    <message>
        <source>{0} (step {1}) and {2} (step {3}) both read {4}.{5} before either had changed it. With innodb_snapshot_isolation, the server refused the write of {2} in step {6} with error 1020, and rolled its transaction back.</source>
        <translation>{0}（第 {1} 步）和 {2}（第 {3} 步）都在任何一方修改之前读取了 {4}.{5}。由于启用了 innodb_snapshot_isolation，服务器在第 {6} 步以错误 1020 拒绝了 {2} 的写入，并回滚了它的事务。</translation>
    </message>
    <message>
        <source>{} of them were stopped early, since they could only repeat another&apos;s result.</source>
        <translation>其中 {} 种只会重复其他交错方式的结果，已提前停止。</translation>
    </message>
    <message>
        <source>One question would settle the guesses. {} These all give your report:</source>
        <translation>回答一个问题就能确定这些猜测。{} 以下各项都能得到你的报告：</translation>
    </message>
    <message>
        <source>Look for such statements in your code. Then run this again with --before &apos;T1: STATEMENT; STATEMENT&apos;, once for each transaction, and the fixes are tested on those.</source>
        <translation>请在代码中查找类似的语句，然后为每个事务加上一次 --before &apos;T1: STATEMENT; STATEMENT&apos; 重新运行，修复方案将在这些语句上测试。</translation>
    </message>
    <message>
        <source>The fixes were tested on the statements that you gave.</source>
        <translation>修复方案是在你给出的语句上测试的。</translation>
    </message>
    <message>
        <source>--before needs a transaction from T1 to T{}, a colon, and its earlier statements, if any.</source>
        <translation>--before 需要 T1 到 T{} 中的一个事务、一个冒号，以及它之前的语句（如果有）。</translation>
    </message>
    <message>
        <source>{}: {} lessons in {} minutes</source>
        <translation>{}：{} 课，共 {} 分钟</translation>
    </message>
    <message>
        <source>Wait {} of {}: testing fixes.</source>
        <translation>第 {} 类等待（共 {} 类）：正在测试修复方案。</translation>
    </message>
    <message>
        <source>A handout has every step, so it goes with neither --step nor --ticket.</source>
        <translation>讲义包含所有步骤，因此不能与 --step 或 --ticket 同用。</translation>
    </message>
    <message>
        <source>A handout plays a scenario, a lesson or a track. For a report, --ticket writes a page that plays it.</source>
        <translation>讲义可以播放场景、单课或课程。对于报告，请用 --ticket 生成可播放的页面。</translation>
    </message>
    <message>
        <source>One web page in which a class steps through a scenario, a track or a folder of scenarios</source>
        <translation>生成一个网页，学员可在其中单步查看场景、课程或场景文件夹</translation>
    </message>
    <message>
        <source>Before {}, does the transaction insert into {}?</source>
        <translation>在 {} 之前，该事务是否向 {} 插入过数据？</translation>
    </message>
    <message>
        <source>Before {}, does the transaction delete from {}?</source>
        <translation>在 {} 之前，该事务是否从 {} 删除过数据？</translation>
    </message>
    <message>
        <source>Before {}, does the transaction update {}?</source>
        <translation>在 {} 之前，该事务是否更新过 {}？</translation>
    </message>
    <message>
        <source>Before {}, does the transaction read {} with a lock?</source>
        <translation>在 {} 之前，该事务是否对 {} 做过加锁读？</translation>
    </message>
    <message>
        <source>you found such a statement in your code.</source>
        <translation>你在代码中确认过类似的语句。</translation>
    </message>
    <message>
        <source>Your code does not take the lock with “{}”. That gives the same report, and this fix did not pass there.</source>
        <translation>你的代码不是用“{}”取得这个锁的。那样会得到相同的报告，而此修复在那种情况下未通过。</translation>
    </message>
    <message>
        <source>The same kind of change passed under every other explanation that was found ({}).</source>
        <translation>同类改动在找到的其他所有解释下也都通过了（{}）。</translation>
    </message>
    <message>
        <source>{} has none of the tables that the transactions name, or this account may not see them.</source>
        <translation>{} 中没有这些事务用到的表，或者此账号无权查看它们。</translation>
    </message>
    <message>
        <source>With SET SESSION lock_wait_timeout = 1 the DDL gives up with error 1205, and those behind it go on. Try it again until it gets through.</source>
        <translation>执行 SET SESSION lock_wait_timeout = 1 后，DDL 会以错误 1205 放弃，排在它后面的语句得以继续。请反复重试，直到成功。</translation>
    </message>
    <message>
        <source>Others still wait for up to 1 s each time, and the DDL gets through only once the open transaction has ended.</source>
        <translation>每次尝试时其他会话仍要等待最多 1 秒，而且只有未结束的事务结束后 DDL 才能成功。</translation>
    </message>
    <message>
        <source>Row locks at your table&apos;s size, {} rows: {} before, and {} after.</source>
        <translation>按你的表的实际大小（{} 行）计算的行锁数：改动前 {}，改动后 {}。</translation>
    </message>
    <message>
        <source>Row locks with the tables filled up to about {} made-up rows: {} before, and {} after.</source>
        <translation>用虚构数据把表填充到约 {} 行后的行锁数：改动前 {}，改动后 {}。</translation>
    </message>
    <message>
        <source>It locks many more rows than the original.</source>
        <translation>它锁定的行比原语句多得多。</translation>
    </message>
    <message>
        <source>{} had just begun when the capture last looked.</source>
        <translation>捕获最后一次查看时，{}刚刚开始。</translation>
    </message>
    <message>
        <source>{} lost about {:.1f} s in all, with up to {} at once. The longest took {:.1f} s, and {} timed out.</source>
        <translation>{}共损失约 {:.1f} 秒，同时等待的最多有 {} 个。最长的一次等了 {:.1f} 秒，{} 次超时。</translation>
    </message>
    <message>
        <source>The transaction</source>
        <translation>该事务</translation>
    </message>
    <message>
        <source>The migration</source>
        <translation>该迁移</translation>
    </message>
    <message>
        <source>It needs the table to itself for a moment. While it waits for an open transaction, every new statement on the table waits behind it. Send SET SESSION lock_wait_timeout = 1 first, and try again after error 1205.</source>
        <translation>它需要短暂独占该表。在它等待未结束的事务期间，该表上的所有新语句都会排在它后面。请先执行 SET SESSION lock_wait_timeout = 1，并在错误 1205 后重试。</translation>
    </message>
    <message>
        <source>statement</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>The locked range cannot be drawn: {}</source>
        <translation>无法绘制被锁定的范围：{}</translation>
    </message>
    <message>
        <source>It locks every row that it reads. An index lets it read fewer: {}</source>
        <translation>它会锁定读到的每一行。加一个索引可以让它少读一些：{}</translation>
    </message>
    <message>
        <source>The test did not end within a minute.</source>
        <translation>测试未能在一分钟内结束。</translation>
    </message>
    <message>
        <source>On the copy the original hardly makes anybody wait, so there is nothing to measure.</source>
        <translation>在副本上，原写法几乎不会造成等待，因此无从测量。</translation>
    </message>
    <message>
        <source>The waiting adds up to {:.0f} ms with it, and to {:.0f} ms without.</source>
        <translation>改动后等待合计 {:.0f} 毫秒，改动前为 {:.0f} 毫秒。</translation>
    </message>
    <message>
        <source>The longest wait is {:.0f} ms with it, and {:.0f} ms without.</source>
        <translation>改动后最长等待 {:.0f} 毫秒，改动前为 {:.0f} 毫秒。</translation>
    </message>
    <message>
        <source>It ran on {}.</source>
        <translation>测试在 {} 上运行。</translation>
    </message>
    <message>
        <source>the rest of its work</source>
        <translation>事务的其余工作</translation>
    </message>
    <message>
        <source>{} clients sent {} transactions each, with a pause of 10 ms for their other work.</source>
        <translation>{} 个客户端各发送了 {} 个事务，用 10 毫秒的停顿代表其余工作。</translation>
    </message>
    <message>
        <source>The transaction has other work after this statement, and none of that needs its result.</source>
        <translation>该事务在这条语句之后还有其他工作，而且这些工作都不需要它的结果。</translation>
    </message>
    <message>
        <source>The statement locks {} rows on the copy, against {} on your server, so it has another query plan there. A dump, with --schema, would give it the real one.</source>
        <translation>该语句在副本上锁定 {} 行，在你的服务器上却锁定 {} 行，说明两处的执行计划不同。用 --schema 提供转储即可得到真实的执行计划。</translation>
    </message>
    <message>
        <source>One client repeated the waiting statement meanwhile.</source>
        <translation>其间有一个客户端不断重复那条等待的语句。</translation>
    </message>
    <message>
        <source>It changes {} rows, where the original changes {}.</source>
        <translation>它修改了 {} 行，而原语句修改了 {} 行。</translation>
    </message>
    <message>
        <source>Commit after each chunk, and raise @first by {} until it is past the last key.</source>
        <translation>每处理完一批就提交，并把 @first 增加 {}，直到超过最后一个键。</translation>
    </message>
    <message>
        <source>The job does not have to be one transaction.</source>
        <translation>这项任务不必放在同一个事务中。</translation>
    </message>
    <message>
        <source>The statement matches as small a share of your rows as of the copy&apos;s.</source>
        <translation>你的数据中匹配该语句的行和副本上一样少。</translation>
    </message>
    <message>
        <source>the application does something else</source>
        <translation>应用程序在做别的事</translation>
    </message>
    <message>
        <source>Commit before the application turns to anything else, such as a call to another service or a wait for its user.</source>
        <translation>在应用程序转去做别的事（例如调用其他服务或等待用户）之前先提交。</translation>
    </message>
    <message>
        <source>What it does afterwards is no longer part of that transaction.</source>
        <translation>此后所做的事不再属于该事务。</translation>
    </message>
    <message>
        <source>Nothing that the application does meanwhile has to be in that transaction.</source>
        <translation>应用程序其间所做的事都不必放在该事务中。</translation>
    </message>
    <message>
        <source>After error 1205, wait a little and send the DDL again.</source>
        <translation>遇到错误 1205 后，稍等片刻再重新发送 DDL。</translation>
    </message>
    <message>
        <source>The open transaction ends before the retries do.</source>
        <translation>未结束的事务会在重试次数用完之前结束。</translation>
    </message>
    <message>
        <source>One hour for developers</source>
        <translation>开发者一小时课程</translation>
    </message>
    <message>
        <source>Write transactions that neither deadlock nor lose an update.</source>
        <translation>写出既不死锁、也不丢失更新的事务。</translation>
    </message>
    <message>
        <source>The two incidents</source>
        <translation>两起真实事故</translation>
    </message>
    <message>
        <source>Follow two real faults from their cause to their cure.</source>
        <translation>从原因到修复，完整跟踪两个真实故障。</translation>
    </message>
    <message>
        <source>Waits and migrations</source>
        <translation>锁等待与迁移</translation>
    </message>
    <message>
        <source>Tell the four kinds of wait apart, and change a table without stopping it.</source>
        <translation>分清四类锁等待，并在不停表的情况下修改表结构。</translation>
    </message>
    <message>
        <source>Half a day for DBAs</source>
        <translation>DBA 半天课程</translation>
    </message>
    <message>
        <source>Read any lock or deadlock report, and name its cause.</source>
        <translation>读懂任何锁或死锁报告，并说出原因。</translation>
    </message>
    <message>
        <source>There is no {}. `lockscope lessons` lists the tracks.</source>
        <translation>没有 {}。`lockscope lessons` 会列出所有课程。</translation>
    </message>
    <message>
        <source>{} is no track: it needs scenarios, in files that end in .sql.</source>
        <translation>{} 不是课程：其中需要有以 .sql 结尾的场景文件。</translation>
    </message>
    <message>
        <source>Your own scenarios.</source>
        <translation>你自己的场景。</translation>
    </message>
    <message>
        <source>the server lists no locks unless innodb_status_output_locks is on</source>
        <translation>未开启 innodb_status_output_locks 时，服务器不会列出锁</translation>
    </message>
    <message>
        <source>It holds a lock under which no session can write to {}, as it does for all the time that it copies a table.</source>
        <translation>它持有的锁使任何会话都无法写入 {}，整个复制表的过程中都是如此。</translation>
    </message>
    <message>
        <source>The database is empty. Nobody holds a lock yet.</source>
        <translation>数据库是空的。还没有会话持有锁。</translation>
    </message>
    <message>
        <source>Cannot listen on port {} of 127.0.0.1: {}</source>
        <translation>无法监听 127.0.0.1 的端口 {}：{}</translation>
    </message>
    <message>
        <source>The attached application</source>
        <translation>已附加的应用程序</translation>
    </message>
    <message>
        <source>The statements that the application sent, each as it was seen. Each table has its first 200 rows, and those that the statements name.</source>
        <translation>应用程序发送的语句，均为实际所见。每张表包含前 200 行，以及语句中提到的行。</translation>
    </message>
    <message>
        <source>No statement has been held yet.</source>
        <translation>还没有语句被拦住。</translation>
    </message>
    <message>
        <source>This statement ran before {} was held, so its locks are deduced from those that stood later.</source>
        <translation>这条语句在 {} 被拦住之前就已运行，因此它的锁是根据之后存在的锁推断的。</translation>
    </message>
    <message>
        <source>The application closed its connection.</source>
        <translation>应用程序关闭了连接。</translation>
    </message>
    <message>
        <source>A session has disconnected, or is still running.</source>
        <translation>有会话已断开，或仍在运行。</translation>
    </message>
    <message>
        <source>The recording has {} steps, so only held statements are added to it. Clear starts a new one.</source>
        <translation>录制已有 {} 步，此后只会加入被拦住的语句。点击“清空”可开始新的录制。</translation>
    </message>
    <message>
        <source>The application has ended with status {}. {}</source>
        <translation>应用程序已结束，退出状态为 {}。{}</translation>
    </message>
    <message>
        <source>you found it in your code.</source>
        <translation>你在代码中确认过这条语句。</translation>
    </message>
    <message>
        <source>MySQL is fetched with micromamba, which is not installed. Install it, and try again.</source>
        <translation>下载 MySQL 需要 micromamba，但它尚未安装。请安装后重试。</translation>
    </message>
    <message>
        <source>MySQL could not be fetched. micromamba said: {}</source>
        <translation>无法下载 MySQL。micromamba 的输出：{}</translation>
    </message>
    <message>
        <source>Sessions that waited at once. A red dot marks a deadlock or a timeout.</source>
        <translation>同时等待的会话数。红点表示死锁或超时。</translation>
    </message>
    <message>
        <source>From</source>
        <translation>开始于</translation>
    </message>
    <message>
        <source>Waiting at once</source>
        <translation>同时等待</translation>
    </message>
    <message>
        <source>Timeouts</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>None has passed</source>
        <translation>均未通过</translation>
    </message>
    <message>
        <source>Not tested</source>
        <translation>未测试</translation>
    </message>
    <message>
        <source>Accounts: {}.</source>
        <translation>账号：{}。</translation>
    </message>
    <message>
        <source>Programs: {}.</source>
        <translation>程序：{}。</translation>
    </message>
    <message>
        <source>From {} to {}.</source>
        <translation>从 {} 到 {}。</translation>
    </message>
    <message>
        <source>{:.1f} s in {}</source>
        <translation>{:.1f} 秒，共 {}</translation>
    </message>
    <message>
        <source>Incident report</source>
        <translation>事故报告</translation>
    </message>
    <message>
        <source>Captured on {}, from {} to {}.</source>
        <translation>捕获自 {}，从 {} 到 {}。</translation>
    </message>
    <message>
        <source>No wait was seen.</source>
        <translation>未发现等待。</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>代价</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>A capture samples the server, so it misses the shortest waits.</source>
        <translation>捕获是对服务器的采样，因此会漏掉最短的等待。</translation>
    </message>
    <message>
        <source>What will this do?</source>
        <translation>这一步会怎样？</translation>
    </message>
    <message>
        <source>It runs</source>
        <translation>正常执行</translation>
    </message>
    <message>
        <source>It waits</source>
        <translation>发生等待</translation>
    </message>
    <message>
        <source>A handout can have {} slides at most, one for each step.</source>
        <translation>讲义最多只能有 {} 页，每步一页。</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>课</translation>
    </message>
    <message>
        <source>✓ Right</source>
        <translation>✓ 答对了</translation>
    </message>
    <message>
        <source>✗ Wrong</source>
        <translation>✗ 答错了</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>{}: a handout&apos;s name must end in .html.</source>
        <translation>{}：讲义的文件名必须以 .html 结尾。</translation>
    </message>
    <message>
        <source>It holds the lock:</source>
        <translation>它持有该锁：</translation>
    </message>
    <message>
        <source>LockScope has reproduced the deadlock on a test server, with rows and keys of its own. There this happens:</source>
        <translation>LockScope 已在测试服务器上用自己的行和键重现了该死锁。过程如下：</translation>
    </message>
    <message>
        <source>What is guessed</source>
        <translation>哪些是猜测</translation>
    </message>
    <message>
        <source>The report does not show these statements, so compare them with your code. {}</source>
        <translation>报告中没有这些语句，请与你的代码对照。{}</translation>
    </message>
    <message>
        <source>The log under load</source>
        <translation>并发重放的日志</translation>
    </message>
    <message>
        <source>never sent, since the server rolled this transaction back.</source>
        <translation>从未发送，因为服务器回滚了该事务。</translation>
    </message>
    <message>
        <source>{} plain reads and settings are not shown.</source>
        <translation>另有 {} 条普通读取和设置语句未显示。</translation>
    </message>
    <message>
        <source>Compared with the requests one after another, the data differs in {}.</source>
        <translation>与请求逐个执行的结果相比，{} 的数据不同。</translation>
    </message>
    <message>
        <source>{} (and {} like it)</source>
        <translation>{}（及 {} 个类似事务）</translation>
    </message>
    <message>
        <source>Some runs left data that the same interleaving did not leave again. The program may depend on the time or on chance.</source>
        <translation>有些运行留下的数据，在同一交错方式再次运行时没有重现。该程序可能依赖时间或随机因素。</translation>
    </message>
    <message>
        <source>The unique key lets only one insert through. The session whose INSERT IGNORE added no row reads again, finds the other&apos;s row, and goes on as if it had been there from the start. An UPDATE that writes back what was read computes its value itself, where SQL can, so that no update is lost either.</source>
        <translation>唯一键只会放过一条插入。INSERT IGNORE 没有插入行的那个会话会再读一次，找到对方的行，然后就像该行一开始就存在那样继续。把读到的值写回去的 UPDATE 会尽量改为在 SQL 中自行计算，因此也不会丢失更新。</translation>
    </message>
    <message>
        <source>Existing duplicates must be removed before the key can be added. IGNORE also turns other errors into warnings.</source>
        <translation>添加该键之前必须先清除已有的重复数据。IGNORE 还会把其他错误变成警告。</translation>
    </message>
    <message>
        <source>The query plan of {} is an index merge.</source>
        <translation>{} 的执行计划是索引合并。</translation>
    </message>
    <message>
        <source>The search ran out of time. --time-limit gives it more.</source>
        <translation>搜索时间已用尽。可用 --time-limit 延长。</translation>
    </message>
    <message>
        <source>One statement waited for about {:.1f} s, and timed out.</source>
        <translation>一条语句等待了约 {:.1f} 秒后超时。</translation>
    </message>
    <message>
        <source>One statement waited for about {:.1f} s.</source>
        <translation>一条语句等待了约 {:.1f} 秒。</translation>
    </message>
    <message>
        <source>The server&apos;s statistics of {0} seem out of date, so its estimates are of no use. Run ANALYZE TABLE {0}, and ask again.</source>
        <translation>服务器上 {0} 的统计信息似乎已过时，因此它的估算没有意义。请先执行 ANALYZE TABLE {0}，然后再试。</translation>
    </message>
    <message>
        <source>It uses the database {}, and this check is of {}. Check it on its own.</source>
        <translation>它使用数据库 {}，而本次检查针对的是 {}。请单独检查它。</translation>
    </message>
    <message>
        <source>Its rows depend on {}. Set a value in front of it, with SET and no query.</source>
        <translation>它涉及哪些行取决于 {}。请在它前面用 SET 赋值，且不要使用查询。</translation>
    </message>
    <message>
        <source>This estimate is for REPEATABLE READ, without the script&apos;s settings. A dump, with --schema, can answer.</source>
        <translation>此估算针对 REPEATABLE READ，未采用脚本中的设置。用 --schema 提供转储即可得到答案。</translation>
    </message>
    <message>
        <source>LockScope cannot pass on this account&apos;s first login since the server started. Log in with it once directly, and try again.</source>
        <translation>这是该账号在服务器启动后的首次登录，LockScope 无法转发。请先用它直接登录一次，然后重试。</translation>
    </message>
    <message>
        <source>The server refuses it: {}</source>
        <translation>服务器拒绝执行：{}</translation>
    </message>
    <message>
        <source>The interleavings that its search did not reach do not deadlock either. {}</source>
        <translation>搜索未覆盖到的交错方式同样不会死锁。{}</translation>
    </message>
    <message>
        <source>None of the interleavings that were tried deadlocks with it.</source>
        <translation>采用这项修改后，已尝试的交错方式都没有死锁。</translation>
    </message>
    <message>
        <source>It also ends this reported deadlock, which no test has met: {}</source>
        <translation>它也能消除这个已报告、但任何测试都未遇到的死锁：{}</translation>
    </message>
    <message>
        <source>The statement tests the value that it changes, so the transaction depends on its outcome.</source>
        <translation>该语句会检查它所修改的值，因此事务依赖它的结果。</translation>
    </message>
    <message>
        <source>One of its runs was not searched. {}</source>
        <translation>它有一次执行未被搜索。{}</translation>
    </message>
    <message>
        <source>{} (a guess)</source>
        <translation>{}（猜测）</translation>
    </message>
    <message>
        <source>It share-locks every row that it reads from {} until it ends. At READ COMMITTED it does not.</source>
        <translation>它会对从 {} 读取的每一行加共享锁，直到结束。在 READ COMMITTED 下则不会。</translation>
    </message>
    <message>
        <source>Writes to {} can wait for it too.</source>
        <translation>对 {} 的写入也可能因它而等待。</translation>
    </message>
    <message>
        <source>It was tried on an empty table. Duplicates, NULLs or values that do not fit can make it fail on yours.</source>
        <translation>它是在空表上试运行的。重复值、NULL 或不符合要求的值可能使它在你的表上失败。</translation>
    </message>
    <message>
        <source>Its transaction still holds the locks of its earlier statements, which are not counted here.</source>
        <translation>它所在的事务仍持有先前语句的锁，这里没有计入。</translation>
    </message>
    <message>
        <source>The earlier LOCK TABLES keeps other sessions waiting until UNLOCK TABLES.</source>
        <translation>先前的 LOCK TABLES 会让其他会话一直等到 UNLOCK TABLES。</translation>
    </message>
    <message>
        <source>Through foreign keys it also locks rows of {}, which are not counted.</source>
        <translation>它还会通过外键锁定 {} 的行，这些没有计入。</translation>
    </message>
    <message>
        <source>The table has triggers, whose locks are not counted.</source>
        <translation>该表有触发器，触发器的锁没有计入。</translation>
    </message>
    <message>
        <source>Catch error 1062 from the INSERT into {}, and run the transaction again. Two requests for the same key get that error in place of the deadlock.</source>
        <translation>捕获向 {} 执行 INSERT 时的错误 1062，并重新执行事务。针对同一个键的两个请求会得到这个错误，而不再死锁。</translation>
    </message>
    <message>
        <source>A statement waits at a deleted record. A busy server has many that are not yet purged, and a report shows few. `lockscope fix --all` tests changes under load, where they arise.</source>
        <translation>有一条语句在已删除的记录上等待。繁忙的服务器上有许多尚未清除的这类记录，而报告只显示少数几条。`lockscope fix --all` 会在负载下测试各项修改，这类记录正是在负载下产生的。</translation>
    </message>
    <message>
        <source>The fixes were tested on one way to get the reported deadlock, with guessed rows and steps. The keys above are its own. `lockscope reproduce` shows it.</source>
        <translation>这些修复是在得到所报告死锁的一种方式上测试的，其中的行和步骤是猜测的，上面的键也来自这个场景。`lockscope reproduce` 可以显示它。</translation>
    </message>
    <message>
        <source>Your transactions are like the scenario&apos;s. It has the report&apos;s waits, but other keys, held locks or query plans.</source>
        <translation>你的事务与场景中的相似。场景的等待与报告一致，但键、持有的锁或查询计划不同。</translation>
    </message>
    <message>
        <source>Compare the column itself with a range</source>
        <translation>直接用范围比较该列</translation>
    </message>
    <message>
        <source>An index cannot serve a condition on DATE() of its column. A range matches the same rows, and lets the statement read and lock only those.</source>
        <translation>对列使用 DATE() 的条件无法利用索引。改用范围可匹配相同的行，并且语句只读取和锁定这些行。</translation>
    </message>
    <message>
        <source>None.</source>
        <translation>无。</translation>
    </message>
    <message>
        <source>Another transaction</source>
        <translation>另一个事务</translation>
    </message>
    <message>
        <source>DATE() keeps it from using the column&apos;s index. A range matches the same rows: {}</source>
        <translation>DATE() 使它无法使用该列的索引。改用范围可匹配相同的行：{}</translation>
    </message>
    <message>
        <source>The transaction may insert into {}, and a foreign key from there would share-lock this row. With the counter after that, two such transactions deadlock.</source>
        <translation>该事务可能向 {} 插入数据，而那里的外键会对这一行加共享锁。如果把计数器放在其后，两个这样的事务就会死锁。</translation>
    </message>
    <message>
        <source>That work inserts no row whose foreign key refers to this one. Otherwise the change causes deadlocks.</source>
        <translation>这些工作不会插入通过外键引用这一行的行。否则这项修改会引起死锁。</translation>
    </message>
    <message>
        <source>Roll the transaction back if the UPDATE changes no row.</source>
        <translation>如果 UPDATE 没有修改任何行，就回滚事务。</translation>
    </message>
    <message>
        <source>its statements, which were not seen</source>
        <translation>它的语句（未观察到）</translation>
    </message>
    <message>
        <source>In the test, the open transaction idled for {} s.</source>
        <translation>在测试中，未结束的事务空闲了 {} 秒。</translation>
    </message>
    <message>
        <source>DDL rebuilds a table after the transaction&apos;s first read, and its next read fails with error 1412</source>
        <translation>DDL 在事务首次读取之后重建了表，事务的下一次读取以错误 1412 失败</translation>
    </message>
    <message>
        <source>The new table has no rows as old as the transaction&apos;s snapshot. Run the transaction again after error 1412.</source>
        <translation>新表中没有与该事务快照同样早的行。遇到错误 1412 后请重新运行该事务。</translation>
    </message>
    <message>
        <source>A statement fails instead of waiting for a lock</source>
        <translation>语句没有等待锁，而是直接失败</translation>
    </message>
    <message>
        <source>Step {} of {} asks not to wait, and gets error {} while another session holds the lock. The application has to handle that error.</source>
        <translation>第 {} 步（{}）要求不等待，在另一个会话持有该锁时得到错误 {}。应用程序必须处理这个错误。</translation>
    </message>
    <message>
        <source>A read fails with error 1412</source>
        <translation>一次读取以错误 1412 失败</translation>
    </message>
    <message>
        <source>“{}” is left out as the trigger {}&apos;s wherever it follows a write to {}. The log cannot tell whether the application sent it there itself.</source>
        <translation>“{}”被视为触发器 {} 的语句，凡紧跟在对 {} 的写入之后均予以略去。日志无法说明它是否由应用程序自己发送。</translation>
    </message>
    <message>
        <source>New values of {} are random or generated, so they were not compared.</source>
        <translation>{} 的新值是随机的或自动生成的，因此未作比较。</translation>
    </message>
    <message>
        <source>the pause itself holds up the other session</source>
        <translation>暂停本身挡住了另一个会话</translation>
    </message>
    <message>
        <source>“{}” of {} fails with error {} in some interleavings, and its session goes on after that.</source>
        <translation>“{}”（{}）在某些交错方式下以错误 {} 失败，其会话随后继续执行。</translation>
    </message>
    <message>
        <source>No random value of {}.{} falls into a locked gap that those of these runs missed.</source>
        <translation>{}.{} 的随机值不会落入这些运行未曾命中的已加锁间隙。</translation>
    </message>
    <message>
        <source>A deadlock, which a handler in the routine caught.</source>
        <translation>发生了死锁，已被例程中的处理程序捕获。</translation>
    </message>
    <message>
        <source>It uses the temporary table {}, which a scan does not set up.</source>
        <translation>它使用了临时表 {}，而扫描不会建立临时表。</translation>
    </message>
    <message>
        <source>The dump does not define the routine {}. mysqldump leaves routines out unless it gets --routines.</source>
        <translation>转储未定义例程 {}。除非指定 --routines，mysqldump 不会导出例程。</translation>
    </message>
    <message>
        <source>Check that “{}” changed a row, since it now tests the condition itself.</source>
        <translation>请检查“{}”是否修改了行，因为它现在自行判断该条件。</translation>
    </message>
    <message>
        <source>Look the id up by its key after “{}”, since LAST_INSERT_ID() may now name another row.</source>
        <translation>在“{}”之后请按键查询 id，因为 LAST_INSERT_ID() 现在可能指向另一行。</translation>
    </message>
    <message>
        <source>Keep two requests for the same key of {} apart, as by locking their parent row. With this change they can leave wrong data, which the original&apos;s locks prevent.</source>
        <translation>请避免两个请求同时处理 {} 的同一个键，例如先锁定其父行。采用此修改后，它们可能留下错误数据，而原来的锁可以防止这一点。</translation>
    </message>
    <message>
        <source>Retry after error 1062 from {}. With this change, two requests for one key that has a row already can meet it, which the original&apos;s locks prevent.</source>
        <translation>在 {} 返回错误 1062 后重试。改动之后，针对同一个已有行的键的两个请求可能遇到该错误，而原来的锁能避免这一点。</translation>
    </message>
</context>
<context>
    <name>lessons</name>
    <message>
        <source>A record lock</source>
        <translation>记录锁</translation>
    </message>
    <message>
        <source>A takes an exclusive lock on one record of the primary key.</source>
        <translation>A 对主键的一条记录加了排他锁。</translation>
    </message>
    <message>
        <source>Another row is free.</source>
        <translation>另一行是空闲的。</translation>
    </message>
    <message>
        <source>A plain read takes no row lock, and sees the last committed value.</source>
        <translation>普通读取不加行锁，看到的是最近提交的值。</translation>
    </message>
    <message>
        <source>This is the row that A holds.</source>
        <translation>这正是 A 持有的行。</translation>
    </message>
    <message>
        <source>The lock goes with the transaction, and B&apos;s update goes through.</source>
        <translation>锁随事务结束而释放，B 的更新得以执行。</translation>
    </message>
    <message>
        <source>Shared and exclusive</source>
        <translation>共享与排他</translation>
    </message>
    <message>
        <source>A keeps the row from changing.</source>
        <translation>A 让这一行不能被修改。</translation>
    </message>
    <message>
        <source>So does B, without waiting.</source>
        <translation>B 也一样，且无需等待。</translation>
    </message>
    <message>
        <source>C has to wait until both shared locks are released.</source>
        <translation>C 需要两个共享锁都消失。</translation>
    </message>
    <message>
        <source>C still waits for B.</source>
        <translation>C 仍在等待 B。</translation>
    </message>
    <message>
        <source>Now C goes on.</source>
        <translation>现在 C 可以继续了。</translation>
    </message>
    <message>
        <source>Waiting behind a waiter</source>
        <translation>排在等待者后面</translation>
    </message>
    <message>
        <source>A shared lock.</source>
        <translation>一个共享锁。</translation>
    </message>
    <message>
        <source>B queues for an exclusive one.</source>
        <translation>B 排队等待排他锁。</translation>
    </message>
    <message>
        <source>C&apos;s shared lock does not conflict with A&apos;s, but B is ahead of it in the queue.</source>
        <translation>C 与 A 本可共存，但 B 排在它前面。</translation>
    </message>
    <message>
        <source>B is served, and then C.</source>
        <translation>先轮到 B，然后是 C。</translation>
    </message>
    <message>
        <source>A gap lock</source>
        <translation>间隙锁</translation>
    </message>
    <message>
        <source>There is no 25. A locks the gap between 20 and 30, which is named after the record on its right.</source>
        <translation>没有 25。A 锁定了 20 与 30 之间的间隙，该间隙以其右侧的记录命名。</translation>
    </message>
    <message>
        <source>The record 30 itself is not locked.</source>
        <translation>记录 30 本身没有被锁。</translation>
    </message>
    <message>
        <source>Two locks on one gap never conflict, even exclusive ones.</source>
        <translation>同一间隙上的两个锁可以共存，即使都是排他的。</translation>
    </message>
    <message>
        <source>22 is not 25, but it is in the same gap.</source>
        <translation>22 不是 25，但在同一个间隙里。</translation>
    </message>
    <message>
        <source>A next-key lock</source>
        <translation>next-key 锁</translation>
    </message>
    <message>
        <source>Next-key locks on 20 and 30, and a lock at 40, where the scan found its end.</source>
        <translation>20 和 30 上是 next-key 锁；40 是扫描结束的位置，上面也有一个锁。</translation>
    </message>
    <message>
        <source>12 is outside the range, but in the gap before 20.</source>
        <translation>12 在范围之外，但位于 20 之前的间隙里。</translation>
    </message>
    <message>
        <source>The scan never got this far.</source>
        <translation>扫描没有走到这里。</translation>
    </message>
    <message>
        <source>Whether the record that ended the scan is locked, or only its gap, depends on the server.</source>
        <translation>结束扫描的那条记录是本身被锁，还是只锁其间隙，取决于服务器。</translation>
    </message>
    <message>
        <source>The end of the index</source>
        <translation>索引的末尾</translation>
    </message>
    <message>
        <source>Nothing is deleted, but everything above 40 is locked.</source>
        <translation>没有删除任何行，但 40 以上全部被锁。</translation>
    </message>
    <message>
        <source>With rising ids, that is every new row.</source>
        <translation>如果 ID 递增，这就意味着所有新行。</translation>
    </message>
    <message>
        <source>Insert intentions</source>
        <translation>插入意向</translation>
    </message>
    <message>
        <source>C locks the gap.</source>
        <translation>C 锁定了间隙。</translation>
    </message>
    <message>
        <source>An insert intention shows only when it has to wait.</source>
        <translation>插入意向锁只有在需要等待时才会显示。</translation>
    </message>
    <message>
        <source>B waits for C too, not for A.</source>
        <translation>B 等待的也是 C，而不是 A。</translation>
    </message>
    <message>
        <source>Both inserts go through, although neither has committed.</source>
        <translation>两次插入都成功了，尽管谁都还没提交。</translation>
    </message>
    <message>
        <source>The lock that is not listed</source>
        <translation>不会被列出的锁</translation>
    </message>
    <message>
        <source>The server lists no record lock. The one shown is inferred.</source>
        <translation>服务器没有列出记录锁。这里显示的是推断出来的。</translation>
    </message>
    <message>
        <source>B runs into it, and makes it a listed lock of A&apos;s.</source>
        <translation>B 撞上了它，使它变成 A 的一个被列出的锁。</translation>
    </message>
    <message>
        <source>Through a unique index</source>
        <translation>经由唯一索引</translation>
    </message>
    <message>
        <source>One lock in one_code, and one in PRIMARY.</source>
        <translation>one_code 中一个锁，PRIMARY 中一个锁。</translation>
    </message>
    <message>
        <source>B wants the same row, through another index.</source>
        <translation>B 通过另一个索引访问同一行。</translation>
    </message>
    <message>
        <source>This goes into the gap before &apos;C1&apos;. Whether that is locked depends on the server.</source>
        <translation>这会落在 &apos;C1&apos; 之前的间隙里。该间隙是否被锁取决于服务器。</translation>
    </message>
    <message>
        <source>Through an index that is not unique</source>
        <translation>经由非唯一索引</translation>
    </message>
    <message>
        <source>In by_zone, everything between zone 1 and zone 5 is locked.</source>
        <translation>在 by_zone 中，zone 1 与 zone 5 之间全部被锁。</translation>
    </message>
    <message>
        <source>Zone 4 falls into the gap after the last match.</source>
        <translation>zone 4 落在最后一条匹配记录之后的间隙里。</translation>
    </message>
    <message>
        <source>A record&apos;s key ends with the primary key, so (5, 70) comes after (5, 40).</source>
        <translation>记录的键以主键结尾，所以 (5, 70) 排在 (5, 40) 之后。</translation>
    </message>
    <message>
        <source>And (5, 35) comes before it.</source>
        <translation>而 (5, 35) 排在它之前。</translation>
    </message>
    <message>
        <source>A covering read</source>
        <translation>覆盖索引读取</translation>
    </message>
    <message>
        <source>by_zone holds both zone and id, so PRIMARY is not touched.</source>
        <translation>by_zone 同时含有 zone 和 id，所以不会访问 PRIMARY。</translation>
    </message>
    <message>
        <source>The price is not in that index.</source>
        <translation>price 不在那个索引里。</translation>
    </message>
    <message>
        <source>This has to change the record that A holds.</source>
        <translation>这必须修改 A 持有的那条记录。</translation>
    </message>
    <message>
        <source>No usable index</source>
        <translation>没有可用的索引</translation>
    </message>
    <message>
        <source>One row changes. Every record and every gap is locked.</source>
        <translation>只改了一行，却锁定了每条记录和每个间隙。</translation>
    </message>
    <message>
        <source>A row that A only looked at.</source>
        <translation>A 只是看过一眼的行。</translation>
    </message>
    <message>
        <source>The end of the table is locked too.</source>
        <translation>表的末尾也被锁了。</translation>
    </message>
    <message>
        <source>A number against a text column</source>
        <translation>数字与文本列比较</translation>
    </message>
    <message>
        <source>Look at the plan: one_line is not used.</source>
        <translation>看执行计划：没有使用 one_line。</translation>
    </message>
    <message>
        <source>B changes another row, and still waits.</source>
        <translation>B 修改的是另一行，却仍要等待。</translation>
    </message>
    <message>
        <source>READ UNCOMMITTED: a dirty read</source>
        <translation>READ UNCOMMITTED：脏读</translation>
    </message>
    <message>
        <source>B sees the uncommitted value.</source>
        <translation>B 看到了未提交的值。</translation>
    </message>
    <message>
        <source>After the rollback, that value is gone.</source>
        <translation>回滚之后，那个值就不存在了。</translation>
    </message>
    <message>
        <source>READ COMMITTED: reads that differ</source>
        <translation>READ COMMITTED：前后不一的读取</translation>
    </message>
    <message>
        <source>Records only, and no gaps.</source>
        <translation>只有记录，没有间隙。</translation>
    </message>
    <message>
        <source>Nothing stops the insert.</source>
        <translation>没有什么阻止这次插入。</translation>
    </message>
    <message>
        <source>A phantom: the same range has one more row.</source>
        <translation>幻读：同一范围多了一行。</translation>
    </message>
    <message>
        <source>REPEATABLE READ: two views of one table</source>
        <translation>REPEATABLE READ：同一张表的两种视图</translation>
    </message>
    <message>
        <source>The first read fixes the snapshot.</source>
        <translation>第一次读取确定了快照。</translation>
    </message>
    <message>
        <source>B commits a fifth row.</source>
        <translation>B 提交了第五行。</translation>
    </message>
    <message>
        <source>A does not see it.</source>
        <translation>A 看不到它。</translation>
    </message>
    <message>
        <source>SERIALIZABLE: reads that lock</source>
        <translation>SERIALIZABLE：会加锁的读取</translation>
    </message>
    <message>
        <source>A plain SELECT, with shared locks on all that it read.</source>
        <translation>一条普通的 SELECT，却对读到的所有内容加了共享锁。</translation>
    </message>
    <message>
        <source>The sum has to stay true until A ends.</source>
        <translation>在 A 结束之前，这个总和必须保持正确。</translation>
    </message>
    <message>
        <source>A lost update</source>
        <translation>丢失更新</translation>
    </message>
    <message>
        <source>A reads 2.</source>
        <translation>A 读到 2。</translation>
    </message>
    <message>
        <source>So does B.</source>
        <translation>B 也是。</translation>
    </message>
    <message>
        <source>Both changes together should have given 13.</source>
        <translation>两次修改合起来本应得到 13。</translation>
    </message>
    <message>
        <source>Write skew</source>
        <translation>写偏斜</translation>
    </message>
    <message>
        <source>At most 12 beds are allowed. There are 10.</source>
        <translation>最多允许 12 张床。现在有 10 张。</translation>
    </message>
    <message>
        <source>B sees 10 as well.</source>
        <translation>B 看到的也是 10。</translation>
    </message>
    <message>
        <source>Different rows, so nobody waits.</source>
        <translation>不同的行，所以没有人等待。</translation>
    </message>
    <message>
        <source>Now there are 14.</source>
        <translation>现在有 14 张了。</translation>
    </message>
    <message>
        <source>The simplest deadlock</source>
        <translation>最简单的死锁</translation>
    </message>
    <message>
        <source>A locks row 10.</source>
        <translation>A 锁住第 10 行。</translation>
    </message>
    <message>
        <source>B locks row 20.</source>
        <translation>B 锁住第 20 行。</translation>
    </message>
    <message>
        <source>A waits for B. That is no deadlock yet.</source>
        <translation>A 等待 B。这还不是死锁。</translation>
    </message>
    <message>
        <source>This closes the cycle. B&apos;s whole transaction is rolled back.</source>
        <translation>这闭合了环。B 的整个事务被回滚。</translation>
    </message>
    <message>
        <source>How the victim is chosen</source>
        <translation>如何选出牺牲者</translation>
    </message>
    <message>
        <source>A changes one row.</source>
        <translation>A 修改了一行。</translation>
    </message>
    <message>
        <source>B changes three.</source>
        <translation>B 修改了三行。</translation>
    </message>
    <message>
        <source>B closes the cycle, but A is cheaper to undo.</source>
        <translation>是 B 闭合了环，但撤销 A 的代价更小。</translation>
    </message>
    <message>
        <source>A cycle of three</source>
        <translation>三方的环</translation>
    </message>
    <message>
        <source>A waits for B.</source>
        <translation>A 等待 B。</translation>
    </message>
    <message>
        <source>B waits for C.</source>
        <translation>B 等待 C。</translation>
    </message>
    <message>
        <source>C waits for A, which completes the cycle.</source>
        <translation>C 等待 A，环就此形成。</translation>
    </message>
    <message>
        <source>Shared, then exclusive</source>
        <translation>先共享，后排他</translation>
    </message>
    <message>
        <source>Both share the row.</source>
        <translation>两者共享这一行。</translation>
    </message>
    <message>
        <source>A needs B&apos;s shared lock gone.</source>
        <translation>A 需要 B 的共享锁消失。</translation>
    </message>
    <message>
        <source>B needs A&apos;s shared lock gone, so each waits for the other.</source>
        <translation>B 需要 A 的共享锁释放，于是双方互相等待。</translation>
    </message>
    <message>
        <source>Lock the gap, then insert</source>
        <translation>先锁间隙，再插入</translation>
    </message>
    <message>
        <source>A locks the gap before 30.</source>
        <translation>A 锁定了 30 之前的间隙。</translation>
    </message>
    <message>
        <source>B locks the same gap, without waiting.</source>
        <translation>B 锁定了同一间隙，且无需等待。</translation>
    </message>
    <message>
        <source>B&apos;s gap lock stops A.</source>
        <translation>B 的间隙锁挡住了 A。</translation>
    </message>
    <message>
        <source>What a duplicate key leaves behind</source>
        <translation>重复键留下了什么</translation>
    </message>
    <message>
        <source>No row is added, but A now shares the record 20.</source>
        <translation>没有插入行，但 A 现在共享记录 20。</translation>
    </message>
    <message>
        <source>The error does not release the lock either.</source>
        <translation>报错也不会释放锁。</translation>
    </message>
    <message>
        <source>Each waits for the other&apos;s shared lock.</source>
        <translation>双方都在等对方的共享锁。</translation>
    </message>
    <message>
        <source>Delete and insert again</source>
        <translation>删除后再插入</translation>
    </message>
    <message>
        <source>&apos;elm&apos; is only marked as deleted.</source>
        <translation>&apos;elm&apos; 只是被标记为删除。</translation>
    </message>
    <message>
        <source>The check for a duplicate finds that record, and share-locks the gaps on both sides of it.</source>
        <translation>重复检查找到了那条记录，并对它两侧的间隙加了共享锁。</translation>
    </message>
    <message>
        <source>Another word, in the gap after &apos;elm&apos;. Two sessions that do this to each other deadlock.</source>
        <translation>另一个词，落在 &apos;elm&apos; 之后的间隙里。两个会话互相这样做就会死锁。</translation>
    </message>
    <message>
        <source>An upsert</source>
        <translation>upsert</translation>
    </message>
    <message>
        <source>The server counts an updated row as two.</source>
        <translation>服务器把被更新的一行算作两行。</translation>
    </message>
    <message>
        <source>There is no shared lock to upgrade.</source>
        <translation>没有需要升级的共享锁。</translation>
    </message>
    <message>
        <source>An upsert on a second unique key</source>
        <translation>第二个唯一键上的 upsert</translation>
    </message>
    <message>
        <source>A locks &apos;oak&apos;, and the gap before it.</source>
        <translation>A 锁定了 &apos;oak&apos; 及其前面的间隙。</translation>
    </message>
    <message>
        <source>B inserts another word, which falls into that gap.</source>
        <translation>B 插入另一个词，恰好落在那个间隙里。</translation>
    </message>
    <message>
        <source>A child locks its parent</source>
        <translation>子行锁定父行</translation>
    </message>
    <message>
        <source>The check of the foreign key locks album 1.</source>
        <translation>外键检查锁定了相册 1。</translation>
    </message>
    <message>
        <source>B shares that lock.</source>
        <translation>B 共享了这个锁。</translation>
    </message>
    <message>
        <source>Both hold the foreign key&apos;s shared lock, and both now want an exclusive one.</source>
        <translation>双方都持有外键带来的共享锁，现在又都想要排他锁。</translation>
    </message>
    <message>
        <source>A cascade</source>
        <translation>级联</translation>
    </message>
    <message>
        <source>A locks a child row.</source>
        <translation>A 锁住一行子记录。</translation>
    </message>
    <message>
        <source>B locks the parent, and its cascade needs that child row.</source>
        <translation>B 持有父行，它的级联需要那个子行。</translation>
    </message>
    <message>
        <source>A needs the parent. That is a cycle.</source>
        <translation>A 需要父行。这就成了环。</translation>
    </message>
    <message>
        <source>INSERT ... SELECT</source>
        <translation>INSERT ... SELECT</translation>
    </message>
    <message>
        <source>Every record of room is now share-locked.</source>
        <translation>room 的每条记录现在都有共享锁。</translation>
    </message>
    <message>
        <source>B waits for a statement that only read this table.</source>
        <translation>B 在等待一条只是读过这张表的语句。</translation>
    </message>
    <message>
        <source>The AUTO-INC lock</source>
        <translation>AUTO-INC 锁</translation>
    </message>
    <message>
        <source>B has copied two rows, and waits for the third.</source>
        <translation>B 已复制两行，正在等待第三行。</translation>
    </message>
    <message>
        <source>Whether C waits for the counter depends on the lock mode.</source>
        <translation>C 是否等待计数器取决于锁模式。</translation>
    </message>
    <message>
        <source>A table as a queue</source>
        <translation>把表当作队列</translation>
    </message>
    <message>
        <source>A takes job 1.</source>
        <translation>A 取走任务 1。</translation>
    </message>
    <message>
        <source>B waits for it too, though two jobs are free.</source>
        <translation>B 也在等它，尽管还有两个任务空闲。</translation>
    </message>
    <message>
        <source>Only now does B move on to job 2.</source>
        <translation>直到现在 B 才转向任务 2。</translation>
    </message>
    <message>
        <source>SKIP LOCKED and NOWAIT</source>
        <translation>SKIP LOCKED 与 NOWAIT</translation>
    </message>
    <message>
        <source>Where the server has this clause, B gets the other two.</source>
        <translation>如果服务器支持这个子句，B 会得到另外两个。</translation>
    </message>
    <message>
        <source>An error instead of a wait.</source>
        <translation>用报错代替等待。</translation>
    </message>
    <message>
        <source>Partitions that are not pruned</source>
        <translation>未被裁剪的分区</translation>
    </message>
    <message>
        <source>The row is in p25. The search of p24 locks its end.</source>
        <translation>该行在 p25 中。对 p24 的搜索锁定了它的末尾。</translation>
    </message>
    <message>
        <source>Another id, in another partition.</source>
        <translation>另一个 ID，在另一个分区。</translation>
    </message>
    <message>
        <source>The forgotten transaction</source>
        <translation>被遗忘的事务</translation>
    </message>
    <message>
        <source>Some drivers turn autocommit off for you.</source>
        <translation>有些驱动会替你关闭自动提交。</translation>
    </message>
    <message>
        <source>There was no BEGIN, but a transaction is open.</source>
        <translation>没有 BEGIN，但事务已经开始。</translation>
    </message>
    <message>
        <source>A shows in the process list only as sleeping.</source>
        <translation>在进程列表里，A 只显示为休眠。</translation>
    </message>
    <message>
        <source>A metadata pile-up</source>
        <translation>元数据锁堆积</translation>
    </message>
    <message>
        <source>No row lock, but a metadata lock until the transaction ends.</source>
        <translation>没有行锁，但有一个保持到事务结束的元数据锁。</translation>
    </message>
    <message>
        <source>B needs the table to itself for a moment.</source>
        <translation>B 需要短暂独占这张表。</translation>
    </message>
    <message>
        <source>Even a plain read queues behind B.</source>
        <translation>连普通读取也排在 B 后面。</translation>
    </message>
    <message>
        <source>Everything moves again.</source>
        <translation>一切又动起来了。</translation>
    </message>
    <message>
        <source>A deadlock with no report</source>
        <translation>没有报告的死锁</translation>
    </message>
    <message>
        <source>A metadata lock for reading.</source>
        <translation>一个用于读取的元数据锁。</translation>
    </message>
    <message>
        <source>B waits for A.</source>
        <translation>B 等待 A。</translation>
    </message>
    <message>
        <source>A needs a metadata lock for writing, and queues behind B.</source>
        <translation>A 需要一个用于写入的，于是排在 B 后面。</translation>
    </message>
    <message>
        <source>Named locks</source>
        <translation>命名锁</translation>
    </message>
    <message>
        <source>B asks for the same name, and waits.</source>
        <translation>B 请求同一个名字，于是等待。</translation>
    </message>
    <message>
        <source>B still waits.</source>
        <translation>B 仍在等待。</translation>
    </message>
    <message>
        <source>Now B has it.</source>
        <translation>现在 B 得到了它。</translation>
    </message>
    <message>
        <source>A lock wait timeout</source>
        <translation>锁等待超时</translation>
    </message>
    <message>
        <source>The first half of B&apos;s work.</source>
        <translation>B 的前一半工作。</translation>
    </message>
    <message>
        <source>The second half waits for a second, and fails.</source>
        <translation>后一半等待一秒后失败。</translation>
    </message>
    <message>
        <source>The first half is still there. A COMMIT now would save half of the work.</source>
        <translation>前一半还在。此时 COMMIT 会只保存一半的工作。</translation>
    </message>
    <message>
        <source>A savepoint keeps its locks</source>
        <translation>保存点不会释放锁</translation>
    </message>
    <message>
        <source>The row 20 has its old value again.</source>
        <translation>行 20 恢复了旧值。</translation>
    </message>
    <message>
        <source>But A still holds it.</source>
        <translation>但 A 仍然持有它。</translation>
    </message>
    <message>
        <source>Two requests look for a task, find none, and both insert it</source>
        <translation>两个请求查找同一任务，都没找到，于是都插入了它</translation>
    </message>
    <message>
        <source>A looks for task 7, and finds none. A plain read locks nothing.</source>
        <translation>A 查找任务 7，没有找到。普通读取不加任何锁。</translation>
    </message>
    <message>
        <source>B looks before A has inserted, and finds none either.</source>
        <translation>B 在 A 插入之前查找，也没有找到。</translation>
    </message>
    <message>
        <source>A inserts the task.</source>
        <translation>A 插入了任务。</translation>
    </message>
    <message>
        <source>B acts on what it saw earlier. idx_center is not unique, so it takes a second 7.</source>
        <translation>B 依据先前看到的结果行动。idx_center 不是唯一索引，所以接受了第二个 7。</translation>
    </message>
    <message>
        <source>This is the branch for a task that exists.</source>
        <translation>这是任务已存在时走的分支。</translation>
    </message>
    <message>
        <source>The duplicate insert, cured</source>
        <translation>治好重复插入</translation>
    </message>
    <message>
        <source>Both find nothing, as before.</source>
        <translation>和之前一样，两者都没有找到。</translation>
    </message>
    <message>
        <source>uk_center refuses the second row.</source>
        <translation>uk_center 拒绝了第二行。</translation>
    </message>
    <message>
        <source>No row was inserted, so B reads again, and finds A&apos;s.</source>
        <translation>没有插入行，所以 B 再读一次，找到了 A 的行。</translation>
    </message>
    <message>
        <source>B takes the branch for a task that exists.</source>
        <translation>B 走任务已存在的分支。</translation>
    </message>
    <message>
        <source>Two single UPDATEs reach one delayed task through different indexes</source>
        <translation>两条单独的 UPDATE 通过不同索引访问同一个延时任务</translation>
    </message>
    <message>
        <source>A hundred finished tasks: with this history the optimizer intersects the two indexes.</source>
        <translation>一百个已完成的任务：有了这些历史数据，优化器会对两个索引求交集。</translation>
    </message>
    <message>
        <source>A reminder whose task id was never filled in.</source>
        <translation>一个从未填上任务 ID 的提醒。</translation>
    </message>
    <message>
        <source>A creates an expiry task for the order. Its task id is not known yet.</source>
        <translation>A 为订单创建一个过期任务。它的任务 ID 还不知道。</translation>
    </message>
    <message>
        <source>B finds the order&apos;s old reminder, to cancel it. Its task id is empty too.</source>
        <translation>B 找到该订单的旧提醒，准备取消它。它的任务 ID 也是空的。</translation>
    </message>
    <message>
        <source>Move 1: A goes by primary key, and is first in line for the row. It is paused there.</source>
        <translation>第 1 步：A 走主键，排在该行的第一位。它停在那里。</translation>
    </message>
    <message>
        <source>Move 2: B comes through the secondary indexes, and is first in line for that same row&apos;s record in idx_task_id.</source>
        <translation>第 2 步：B 从二级索引进来，排在同一行在 idx_task_id 中的记录的第一位。</translation>
    </message>
    <message>
        <source>Move 3: A has the row. To change task_id it needs the record in idx_task_id, and waits for B.</source>
        <translation>第 3 步：A 得到了行。要修改 task_id，它需要 idx_task_id 中的记录，于是等待 B。</translation>
    </message>
    <message>
        <source>Move 4: B has that record, and needs the row. The cycle is closed.</source>
        <translation>第 4 步：B 得到了那条记录，又需要该行。环闭合了。</translation>
    </message>
    <message>
        <source>The delayed task, cured</source>
        <translation>治好延时任务</translation>
    </message>
    <message>
        <source>A is paused at its row, as before.</source>
        <translation>和之前一样，A 停在它的行上。</translation>
    </message>
    <message>
        <source>B goes straight to the reminder, and the old condition stays as a guard.</source>
        <translation>B 直接找到那条提醒，原条件保留作为保护。</translation>
    </message>
    <message>
        <source>Nothing is in the way.</source>
        <translation>没有任何阻碍。</translation>
    </message>
    <message>
        <source>See what an UPDATE by primary key locks, and for how long.</source>
        <translation>看看按主键的 UPDATE 锁定了什么，锁多久。</translation>
    </message>
    <message>
        <source>A row lock lasts until the transaction ends. It stops other writers of that row, and nobody else.</source>
        <translation>行锁保持到事务结束。它只挡住该行的其他写入者。</translation>
    </message>
    <message>
        <source>See which locks on one record get along.</source>
        <translation>看看同一条记录上哪些锁可以共存。</translation>
    </message>
    <message>
        <source>Shared locks get along with each other. An exclusive lock gets along with none.</source>
        <translation>共享锁彼此兼容。排他锁与任何锁都不兼容。</translation>
    </message>
    <message>
        <source>5.7 lists the shared locks of a transaction that has only read once somebody waits for them.</source>
        <translation>对于只读过数据的事务，5.7 要等到有人等待时才列出它的共享锁。</translation>
    </message>
    <message>
        <source>See that locks are handed out from a queue.</source>
        <translation>看看锁是按队列发放的。</translation>
    </message>
    <message>
        <source>A request also waits for conflicting requests ahead of it, so one blocked writer holds up every later locking reader.</source>
        <translation>请求还要等待排在前面的冲突请求，所以一个被阻塞的写入者会拖住之后所有加锁的读取者。</translation>
    </message>
    <message>
        <source>See what is locked when a row is not there.</source>
        <translation>看看行不存在时锁定的是什么。</translation>
    </message>
    <message>
        <source>A locking search for a missing key locks the whole gap in which it would be. That stops inserts there, and nothing else.</source>
        <translation>加锁查找一个不存在的键，会锁定它应在的整个间隙。这只阻止向那里插入。</translation>
    </message>
    <message>
        <source>See how a range is locked.</source>
        <translation>看看一个范围是如何被锁定的。</translation>
    </message>
    <message>
        <source>A range scan locks each record together with the gap before it, so that no new row can appear in the range.</source>
        <translation>范围扫描把每条记录连同它前面的间隙一起锁定，使范围内不会出现新行。</translation>
    </message>
    <message>
        <source>5.7 and MariaDB lock the first record past the range. MySQL 8 and later lock only the gap before it.</source>
        <translation>5.7 和 MariaDB 会锁定范围之后的第一条记录。MySQL 8 及更高版本只锁定它前面的间隙。</translation>
    </message>
    <message>
        <source>See how the space after the last record is locked.</source>
        <translation>看看最后一条记录之后的空间如何被锁定。</translation>
    </message>
    <message>
        <source>A search past the last key locks the gap before the supremum, and so stops every insert of a higher key.</source>
        <translation>查找超过最后一个键的值，会锁定 supremum 之前的间隙，从而阻止所有更大键的插入。</translation>
    </message>
    <message>
        <source>See why two inserts into one gap do not wait for each other.</source>
        <translation>看看为什么向同一间隙的两次插入不会互相等待。</translation>
    </message>
    <message>
        <source>An insert asks for its gap with an insert intention, which waits for gap locks and stops nobody.</source>
        <translation>插入用插入意向锁请求间隙；它要等待间隙锁，却不阻止任何人。</translation>
    </message>
    <message>
        <source>See how a new row is protected.</source>
        <translation>看看新行是如何受到保护的。</translation>
    </message>
    <message>
        <source>A new record carries the id of its transaction, which is its lock. The server lists it only when somebody runs into it.</source>
        <translation>新记录带有其事务的 ID，这就是它的锁。只有当别人撞上它时，服务器才会列出。</translation>
    </message>
    <message>
        <source>See what a search by a unique key locks.</source>
        <translation>看看按唯一键查找会锁定什么。</translation>
    </message>
    <message>
        <source>A search through a secondary index locks twice: the index record, and the row in the primary key.</source>
        <translation>经由二级索引的查找要加两次锁：索引记录，以及主键中的行。</translation>
    </message>
    <message>
        <source>MySQL locks the unique record alone. MariaDB also locks the gap before it.</source>
        <translation>MySQL 只锁定唯一记录本身。MariaDB 还会锁定它前面的间隙。</translation>
    </message>
    <message>
        <source>See why an equality locks gaps on both sides.</source>
        <translation>看看为什么等值查找会锁定两侧的间隙。</translation>
    </message>
    <message>
        <source>Where a value can repeat, a search locks its matches, the gaps before them, and the gap after the last.</source>
        <translation>值可以重复时，查找会锁定匹配的记录、它们前面的间隙，以及最后一条之后的间隙。</translation>
    </message>
    <message>
        <source>See a shared read that never reaches the row.</source>
        <translation>看一次根本不会到达行的共享读取。</translation>
    </message>
    <message>
        <source>A share-mode read that an index answers alone locks only that index. Columns outside it can still change.</source>
        <translation>仅靠索引就能完成的共享模式读取只锁定该索引。不在其中的列仍可修改。</translation>
    </message>
    <message>
        <source>See what a scan locks.</source>
        <translation>看看扫描会锁定什么。</translation>
    </message>
    <message>
        <source>InnoDB locks what a statement reads, not what it changes. With no index, that is the whole table.</source>
        <translation>InnoDB 锁定的是语句读取的内容，而不是修改的内容。没有索引时，那就是整张表。</translation>
    </message>
    <message>
        <source>See an index go unused because of a missing pair of quotes.</source>
        <translation>看看少了一对引号如何让索引失效。</translation>
    </message>
    <message>
        <source>Comparing a text column with a number converts every row, so the statement scans and locks them all.</source>
        <translation>文本列与数字比较时每一行都要转换，于是语句扫描并锁定了所有行。</translation>
    </message>
    <message>
        <source>See a value that never existed.</source>
        <translation>看到一个从未真正存在过的值。</translation>
    </message>
    <message>
        <source>At this level a read sees changes that may still be rolled back.</source>
        <translation>在此级别下，读取能看到仍可能被回滚的修改。</translation>
    </message>
    <message>
        <source>See what is given up with gap locks.</source>
        <translation>看看放弃间隙锁的代价。</translation>
    </message>
    <message>
        <source>Each statement sees what is committed by then, and searches lock no gaps, so rows can appear between two reads.</source>
        <translation>每条语句看到的是当时已提交的内容，查找也不锁间隙，所以两次读取之间可能出现新行。</translation>
    </message>
    <message>
        <source>See that plain reads and writes look at different data.</source>
        <translation>看看普通读取与写入面对的是不同的数据。</translation>
    </message>
    <message>
        <source>Plain reads keep the snapshot of the first one. Writes and locking reads use the latest rows.</source>
        <translation>普通读取一直使用第一次读取时的快照。写入和加锁读取使用最新的行。</translation>
    </message>
    <message>
        <source>See how the strictest level works.</source>
        <translation>看看最严格的级别如何工作。</translation>
    </message>
    <message>
        <source>Inside a transaction, every plain read becomes a read in share mode.</source>
        <translation>在事务内部，每次普通读取都变成共享模式读取。</translation>
    </message>
    <message>
        <source>See a write vanish with no error.</source>
        <translation>看一次写入悄无声息地消失。</translation>
    </message>
    <message>
        <source>A value that was read without a lock can be stale by the time it is written back. Compute it in the UPDATE, or read it FOR UPDATE.</source>
        <translation>不加锁读到的值，写回时可能已经过期。请在 UPDATE 中计算，或用 FOR UPDATE 读取。</translation>
    </message>
    <message>
        <source>See two correct transactions break a rule together.</source>
        <translation>看两个各自正确的事务如何一起破坏规则。</translation>
    </message>
    <message>
        <source>A snapshot does not protect a decision. Lock the rows that the decision depends on.</source>
        <translation>快照保护不了决定。请锁定决定所依据的行。</translation>
    </message>
    <message>
        <source>See a cycle form.</source>
        <translation>看一个环如何形成。</translation>
    </message>
    <message>
        <source>Take rows in one order everywhere, and the later transaction simply waits.</source>
        <translation>处处按同一顺序取行，后来的事务就只会等待。</translation>
    </message>
    <message>
        <source>See that the victim is not always the one who closes the cycle.</source>
        <translation>看看牺牲者并不总是闭合环的那一个。</translation>
    </message>
    <message>
        <source>The server rolls back the lightest transaction, weighed by its changed rows and its locks.</source>
        <translation>服务器回滚最轻的事务，轻重按它修改的行和持有的锁来衡量。</translation>
    </message>
    <message>
        <source>See a deadlock in which no two sessions conflict both ways.</source>
        <translation>看一个任何两个会话都不互相冲突的死锁。</translation>
    </message>
    <message>
        <source>A cycle can have any length. One lock order prevents them all.</source>
        <translation>环可以任意长。统一的加锁顺序能防止所有这些环。</translation>
    </message>
    <message>
        <source>5.7&apos;s own report shows only two of the three.</source>
        <translation>5.7 自己的报告只显示三者中的两个。</translation>
    </message>
    <message>
        <source>See a deadlock on a single row.</source>
        <translation>看一个发生在单独一行上的死锁。</translation>
    </message>
    <message>
        <source>If you are going to write a row, read it FOR UPDATE.</source>
        <translation>如果打算写某一行，就用 FOR UPDATE 读取它。</translation>
    </message>
    <message>
        <source>See why FOR UPDATE cannot reserve a row that is not there.</source>
        <translation>看看为什么 FOR UPDATE 无法预留一个不存在的行。</translation>
    </message>
    <message>
        <source>Two sessions can hold one gap, and then neither can insert into it.</source>
        <translation>两个会话可以持有同一间隙，之后谁都无法向其中插入。</translation>
    </message>
    <message>
        <source>See an insert that fails and still locks.</source>
        <translation>看一次失败了却仍然加锁的插入。</translation>
    </message>
    <message>
        <source>An insert that meets a duplicate keeps a shared lock on it. Two of them, followed by updates, deadlock.</source>
        <translation>遇到重复的插入会保留其上的共享锁。两次这样的插入再加上更新，就会死锁。</translation>
    </message>
    <message>
        <source>See neighbours in a unique index get in the way of each other.</source>
        <translation>看唯一索引中的邻居如何互相妨碍。</translation>
    </message>
    <message>
        <source>A deleted record stays until it is purged, and the duplicate check for its key also locks the gaps around it. Update the row instead.</source>
        <translation>已删除的记录在清除之前一直存在，对其键的重复检查还会锁定周围的间隙。请改为更新该行。</translation>
    </message>
    <message>
        <source>See the lock that ON DUPLICATE KEY UPDATE takes.</source>
        <translation>看看 ON DUPLICATE KEY UPDATE 加的锁。</translation>
    </message>
    <message>
        <source>On the primary key, an upsert goes straight for an exclusive record lock, so a second one simply waits.</source>
        <translation>在主键上，upsert 直接取排他记录锁，所以第二个只会等待。</translation>
    </message>
    <message>
        <source>See upserts on different keys collide.</source>
        <translation>看不同键上的 upsert 如何冲突。</translation>
    </message>
    <message>
        <source>A duplicate in a secondary unique key is locked with its gap, at every isolation level.</source>
        <translation>在任何隔离级别下，二级唯一键中的重复记录都会连同其间隙一起被锁定。</translation>
    </message>
    <message>
        <source>MySQL 8 and later also lock a gap of the primary key, where the refused row would have gone.</source>
        <translation>MySQL 8 及更高版本还会锁定主键中被拒绝的行本应进入的间隙。</translation>
    </message>
    <message>
        <source>See the lock that a foreign key takes.</source>
        <translation>看看外键加的锁。</translation>
    </message>
    <message>
        <source>Inserting a child share-locks its parent. If you will update the parent too, lock it first.</source>
        <translation>插入子行会对父行加共享锁。如果还要更新父行，请先锁定它。</translation>
    </message>
    <message>
        <source>See a statement wait on a table that it does not name.</source>
        <translation>看一条语句在它没有提到的表上等待。</translation>
    </message>
    <message>
        <source>A cascade locks from parent to child. Code that goes from child to parent crosses it.</source>
        <translation>级联从父行向子行加锁。从子行走向父行的代码会与它交叉。</translation>
    </message>
    <message>
        <source>See a copy stop the writers of its source.</source>
        <translation>看一次复制如何挡住源表的写入者。</translation>
    </message>
    <message>
        <source>At REPEATABLE READ, the source of INSERT ... SELECT is read with shared locks.</source>
        <translation>在 REPEATABLE READ 下，INSERT ... SELECT 读取源表时会加共享锁。</translation>
    </message>
    <message>
        <source>See one stalled copy stop every insert.</source>
        <translation>看一次停滞的复制如何挡住所有插入。</translation>
    </message>
    <message>
        <source>With innodb_autoinc_lock_mode below 2, an insert of an unknown number of rows holds the counter until it ends.</source>
        <translation>innodb_autoinc_lock_mode 小于 2 时，行数未知的插入会占用计数器直到结束。</translation>
    </message>
    <message>
        <source>5.7 and MariaDB default to mode 1, and C waits. MySQL 8 and later default to mode 2, and it does not.</source>
        <translation>5.7 和 MariaDB 默认为模式 1，C 会等待。MySQL 8 及更高版本默认为模式 2，C 不会等待。</translation>
    </message>
    <message>
        <source>See workers line up behind one job.</source>
        <translation>看工作进程如何排在同一个任务后面。</translation>
    </message>
    <message>
        <source>Workers that ask for the first free row all ask for the same one.</source>
        <translation>都想要第一条空闲行的工作进程，要的是同一行。</translation>
    </message>
    <message>
        <source>See two ways not to wait.</source>
        <translation>看两种不等待的方法。</translation>
    </message>
    <message>
        <source>SKIP LOCKED passes over locked rows, which suits a queue. NOWAIT fails at once.</source>
        <translation>SKIP LOCKED 跳过被锁的行，适合队列。NOWAIT 则立即失败。</translation>
    </message>
    <message>
        <source>5.7 has neither clause. NOWAIT fails with 3572 on MySQL, and with 1205 on MariaDB.</source>
        <translation>5.7 没有这两个子句。NOWAIT 在 MySQL 上报 3572，在 MariaDB 上报 1205。</translation>
    </message>
    <message>
        <source>See one small update lock a gap in every partition.</source>
        <translation>看一次小小的更新如何锁定每个分区中的间隙。</translation>
    </message>
    <message>
        <source>Name the partition key, or the statement searches, and locks, every partition.</source>
        <translation>请指明分区键，否则语句会搜索并锁定每个分区。</translation>
    </message>
    <message>
        <source>See a session that does nothing hold others up.</source>
        <translation>看一个什么都不做的会话如何拖住别人。</translation>
    </message>
    <message>
        <source>The blocker is often idle. Look at who holds the lock, not at who is running.</source>
        <translation>阻塞者常常是空闲的。要看谁持有锁，而不是谁在运行。</translation>
    </message>
    <message>
        <source>See one open read stop a whole table.</source>
        <translation>看一次未结束的读取如何让整张表停摆。</translation>
    </message>
    <message>
        <source>A waiting ALTER TABLE stops every later statement on its table. Give it a short lock_wait_timeout, and end old transactions first.</source>
        <translation>等待中的 ALTER TABLE 会挡住该表上之后的所有语句。请给它较短的 lock_wait_timeout，并先结束旧事务。</translation>
    </message>
    <message>
        <source>See a deadlock that InnoDB knows nothing of.</source>
        <translation>看一个 InnoDB 毫不知情的死锁。</translation>
    </message>
    <message>
        <source>A metadata deadlock gives error 1213 too, but leaves the latest deadlock report as it was.</source>
        <translation>元数据死锁同样报 1213，却不会改变最近的死锁报告。</translation>
    </message>
    <message>
        <source>See a lock that belongs to no row.</source>
        <translation>看一个不属于任何行的锁。</translation>
    </message>
    <message>
        <source>GET_LOCK lines sessions up on any key, even one that has no row yet. COMMIT does not release it.</source>
        <translation>GET_LOCK 能让会话在任意键上排队，哪怕还没有对应的行。COMMIT 不会释放它。</translation>
    </message>
    <message>
        <source>See what a timeout undoes, and what it does not.</source>
        <translation>看看超时撤销了什么，又没有撤销什么。</translation>
    </message>
    <message>
        <source>Error 1205 fails one statement. The transaction stays open, with its changes and its locks, until you roll it back.</source>
        <translation>1205 错误只让一条语句失败。在你回滚之前，事务连同它的修改和锁都还在。</translation>
    </message>
    <message>
        <source>See what ROLLBACK TO gives back.</source>
        <translation>看看 ROLLBACK TO 还回了什么。</translation>
    </message>
    <message>
        <source>Rolling back to a savepoint undoes changes, but keeps the locks on rows that existed.</source>
        <translation>回滚到保存点会撤销修改，但保留原有行上的锁。</translation>
    </message>
    <message>
        <source>Find out how a table gets two rows for one task, with no error and no wait.</source>
        <translation>弄清一张表如何在没有报错也没有等待的情况下，为同一任务存了两行。</translation>
    </message>
    <message>
        <source>A look followed by an insert is a race. Only a unique key can refuse the second row.</source>
        <translation>先查找再插入是一种竞争。只有唯一键才能拒绝第二行。</translation>
    </message>
    <message>
        <source>See the same race end well.</source>
        <translation>看同样的竞争如何善终。</translation>
    </message>
    <message>
        <source>Let a unique key pick the winner, and have the loser read again.</source>
        <translation>让唯一键决定胜者，让败者再读一次。</translation>
    </message>
    <message>
        <source>Follow a deadlock between two autocommit statements, in its four moves.</source>
        <translation>按四步跟踪两条自动提交语句之间的死锁。</translation>
    </message>
    <message>
        <source>A statement takes its locks one at a time, in the order of its plan. Change rows by primary key, and every writer has the same order.</source>
        <translation>语句按执行计划的顺序逐个加锁。按主键修改行，所有写入者的顺序就一致了。</translation>
    </message>
    <message>
        <source>See the same moment pass without a wait.</source>
        <translation>看同样的时刻如何毫无等待地过去。</translation>
    </message>
    <message>
        <source>B had read the primary key all along. Using it keeps B away from the row that A is changing.</source>
        <translation>B 早就读到了主键。使用它，B 就不会碰到 A 正在修改的行。</translation>
    </message>
    <message>
        <source>A locking read does. With innodb_snapshot_isolation, MariaDB refuses it instead.</source>
        <translation>加锁读能看到。若启用 innodb_snapshot_isolation，MariaDB 会拒绝这次读取。</translation>
    </message>
    <message>
        <source>B waits, but it has already computed its value from the old one. With innodb_snapshot_isolation, MariaDB then rolls it back.</source>
        <translation>B 在等待，但它已经根据旧值算出了新值。</translation>
    </message>
    <message>
        <source>A&apos;s gap lock stops B.</source>
        <translation>A 的间隙锁挡住了 B。</translation>
    </message>
    <message>
        <source>A hot row</source>
        <translation>热点行</translation>
    </message>
    <message>
        <source>See how one counter makes transactions run one at a time.</source>
        <translation>看一个计数器如何让事务只能逐个执行。</translation>
    </message>
    <message>
        <source>A row stays locked until COMMIT. Update a row that everybody needs as the last statement, so that it is held only for a moment.</source>
        <translation>行锁会保持到 COMMIT。把人人都要更新的行放在最后一条语句，它就只会被锁住一瞬间。</translation>
    </message>
    <message>
        <source>A counts first, and keeps that row for the rest of its work.</source>
        <translation>A 先更新计数器，并在其余工作期间一直持有该行。</translation>
    </message>
    <message>
        <source>B does its own work first, beside A.</source>
        <translation>B 先做自己的工作，与 A 并行。</translation>
    </message>
    <message>
        <source>B needs the counter, and has to wait for all that A still has to do.</source>
        <translation>B 需要计数器，只好等 A 做完剩下的所有工作。</translation>
    </message>
    <message>
        <source>B counted last, so it holds the row for this one statement only.</source>
        <translation>B 最后才更新计数器，所以只在这一条语句期间持有该行。</translation>
    </message>
    <message>
        <source>A batch, whole and in chunks</source>
        <translation>批量操作：整体执行与分批执行</translation>
    </message>
    <message>
        <source>See a clean-up job stop the application, and then let it work.</source>
        <translation>看一个清理任务如何让应用停顿，再看如何避免。</translation>
    </message>
    <message>
        <source>A batch locks every row that it reads. Run it for one stretch of the primary key at a time, and commit after each.</source>
        <translation>批量操作会锁定读到的每一行。每次只处理一段主键，每段之后提交。</translation>
    </message>
    <message>
        <source>Two rows match, but A reads and locks all eight.</source>
        <translation>只有两行匹配，但 A 读取并锁定了全部八行。</translation>
    </message>
    <message>
        <source>The job does not change this row, and yet B waits.</source>
        <translation>该任务并不修改这一行，B 却要等待。</translation>
    </message>
    <message>
        <source>The first chunk locks only its own stretch of the key.</source>
        <translation>第一批只锁定自己的那段主键。</translation>
    </message>
    <message>
        <source>Outside that stretch, work goes on.</source>
        <translation>这段之外的工作照常进行。</translation>
    </message>
    <message>
        <source>A migration that gives way</source>
        <translation>会让路的迁移</translation>
    </message>
    <message>
        <source>Keep a waiting ALTER TABLE from stopping the table for long.</source>
        <translation>不让等待中的 ALTER TABLE 长时间阻塞整张表。</translation>
    </message>
    <message>
        <source>With a short lock_wait_timeout a migration fails instead of holding everybody up. Try it again until it gets through.</source>
        <translation>设置较短的 lock_wait_timeout 后，迁移会失败，而不是拖住所有会话。反复重试，直到成功。</translation>
    </message>
    <message>
        <source>B waits behind the open transaction, but only for a second.</source>
        <translation>B 排在未结束的事务后面，但只等一秒。</translation>
    </message>
    <message>
        <source>B has given up, so nothing queues behind it any more.</source>
        <translation>B 已经放弃，所以不再有语句排在它后面。</translation>
    </message>
    <message>
        <source>An ALTER TABLE that copies</source>
        <translation>需要复制表的 ALTER TABLE</translation>
    </message>
    <message>
        <source>See which lock a migration holds while it copies a table.</source>
        <translation>看迁移在复制表期间持有什么锁。</translation>
    </message>
    <message>
        <source>Changing a column&apos;s type copies the table, and no session can write to it meanwhile. Add LOCK=NONE, and the server refuses such a change instead of making it.</source>
        <translation>修改列的类型需要复制表，其间任何会话都不能写入。加上 LOCK=NONE，服务器就会拒绝这类修改，而不是直接执行。</translation>
    </message>
    <message>
        <source>This open read only keeps the ALTER from ending, so that there is time to look at it.</source>
        <translation>这个未结束的读只是为了不让 ALTER 结束，好有时间观察它。</translation>
    </message>
    <message>
        <source>B has copied the rows under a SHARED_NO_WRITE lock. With millions of rows, that takes minutes.</source>
        <translation>B 已在 SHARED_NO_WRITE 锁下复制完所有行。如果有几百万行，这需要好几分钟。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::AttachDialog</name>
    <message>
        <source>Attach to an application</source>
        <translation>附加到应用程序</translation>
    </message>
    <message>
        <source>In the sandbox, empty or with a dump&apos;s tables</source>
        <translation>在沙箱中，使用空库或转储中的表</translation>
    </message>
    <message>
        <source>On a development server</source>
        <translation>在开发服务器上</translation>
    </message>
    <message>
        <source>Any that is free</source>
        <translation>任意空闲端口</translation>
    </message>
    <message>
        <source>Optional. It gets the address in its environment</source>
        <translation>可选。地址会通过环境变量传给它</translation>
    </message>
    <message>
        <source>Its database</source>
        <translation>它的数据库</translation>
    </message>
    <message>
        <source>Port on 127.0.0.1</source>
        <translation>127.0.0.1 上的端口</translation>
    </message>
    <message>
        <source>Start it with</source>
        <translation>启动命令</translation>
    </message>
    <message>
        <source>Attach</source>
        <translation>附加</translation>
    </message>
    <message>
        <source>Attach in front of this server?</source>
        <translation>要附加在这台服务器前面吗？</translation>
    </message>
    <message>
        <source>The application&apos;s statements will run on %1, and change its data. A held transaction keeps its locks there for as long as you hold it, so never do this in production.</source>
        <translation>应用程序的语句将在 %1 上运行，并修改其中的数据。事务被拦住多久，它的锁就保持多久，因此切勿在生产环境中这样做。</translation>
    </message>
    <message>
        <source>It is a development server</source>
        <translation>这是开发服务器</translation>
    </message>
    <message>
        <source>LockScope opens a port in front of a database. Point your application at it, and you can hold its sessions and send their statements one at a time.</source>
        <translation>LockScope 会在数据库前面打开一个端口。让应用程序连接它，你就可以拦住各个会话，逐条放行它们的语句。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::AttachPanel</name>
    <message>
        <source>held</source>
        <translation>已拦住</translation>
    </message>
    <message>
        <source>no answer yet</source>
        <translation>尚无响应</translation>
    </message>
    <message>
        <source>Every statement</source>
        <translation>每条语句</translation>
    </message>
    <message>
        <source>A transaction&apos;s start</source>
        <translation>事务开始</translation>
    </message>
    <message>
        <source>A commit</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>Point the application here</source>
        <translation>让应用程序连接这里</translation>
    </message>
    <message>
        <source>Tables, with commas between</source>
        <translation>表名，用逗号分隔</translation>
    </message>
    <message>
        <source>Held statements</source>
        <translation>被拦住的语句</translation>
    </message>
    <message>
        <source>Statements</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>The application has sent nothing yet.</source>
        <translation>应用程序还没有发送任何语句。</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清空</translation>
    </message>
    <message>
        <source>Detach</source>
        <translation>分离</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Hold a session at</source>
        <translation>在以下位置拦住会话</translation>
    </message>
    <message>
        <source>Held. F10 sends the picked one, F5 lets all go on</source>
        <translation>已拦住。F10 发送所选语句，F5 全部放行</translation>
    </message>
    <message>
        <source>Or double-click a line under Statements, to hold all like it.</source>
        <translation>也可以双击“语句”中的一行，拦住所有同类语句。</translation>
    </message>
    <message>
        <source>Also the statements marked ● under Statements: %1</source>
        <translation>以及“语句”中标有 ● 的语句：%1</translation>
    </message>
    <message>
        <source>● Attached</source>
        <translation>● 已附加</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>Detached</source>
        <translation>已分离</translation>
    </message>
    <message>
        <source>Connection</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Statement, the newest first</source>
        <translation>语句（最新的在前）</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Banner</name>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>步骤 %1</translation>
    </message>
    <message>
        <source>Inside step %1</source>
        <translation>步骤 %1 内部</translation>
    </message>
    <message>
        <source>Deadlock</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>Timeout</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation>未录制</translation>
    </message>
    <message>
        <source>Starting the server and setting up the tables…</source>
        <translation>正在启动服务器并建表…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::BeforeAfter</name>
    <message>
        <source>✗ deadlock</source>
        <translation>✗ 死锁</translation>
    </message>
    <message>
        <source>✗ goes wrong</source>
        <translation>✗ 出错</translation>
    </message>
    <message>
        <source>✓ runs through</source>
        <translation>✓ 顺利完成</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>修改前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>修改后</translation>
    </message>
    <message>
        <source>Moment</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Before: %1</source>
        <translation>修改前：%1</translation>
    </message>
    <message>
        <source>After: %1</source>
        <translation>修改后：%1</translation>
    </message>
    <message>
        <source>Waiting for the server…</source>
        <translation>正在等待服务器…</translation>
    </message>
    <message>
        <source>Replaying…</source>
        <translation>正在回放…</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::BlockingTree</name>
    <message>
        <source>Session</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Waits for</source>
        <translation>等待对象</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>Who blocks whom</source>
        <translation>谁阻塞了谁</translation>
    </message>
    <message>
        <source>idle in transaction</source>
        <translation>事务中空闲</translation>
    </message>
    <message>
        <source>blocks %1</source>
        <translation>阻塞 %1</translation>
    </message>
    <message>
        <source>, blocks %1</source>
        <translation>，阻塞 %1</translation>
    </message>
    <message>
        <source>%1 sessions</source>
        <translation>%1 个会话</translation>
    </message>
    <message>
        <source>Not named</source>
        <translation>未指明</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::CapturePanel</name>
    <message>
        <source>Back to live</source>
        <translation>回到实时</translation>
    </message>
    <message>
        <source>Kill query…</source>
        <translation>终止查询…</translation>
    </message>
    <message>
        <source>Kill connection…</source>
        <translation>终止连接…</translation>
    </message>
    <message>
        <source>Save as scenario…</source>
        <translation>另存为场景…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>限制</translation>
    </message>
    <message>
        <source>No other session is connected.</source>
        <translation>没有其他会话连接。</translation>
    </message>
    <message>
        <source>This account can see every kind of lock, and each transaction&apos;s statements.</source>
        <translation>此账户能看到所有类型的锁以及每个事务的语句。</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Nobody waits for a lock. To step through what sessions do, tick them under Sessions.</source>
        <translation>没有会话在等待锁。要单步查看会话的操作，请在“会话”中勾选它们。</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>捕获</translation>
    </message>
    <message>
        <source>Reconnecting</source>
        <translation>正在重新连接</translation>
    </message>
    <message>
        <source>● Recording</source>
        <translation>● 录制中</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>位于 %1</translation>
    </message>
    <message>
        <source>the server is slow, so it is asked every %1 s</source>
        <translation>服务器较慢，因此每 %1 秒查询一次</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Recorded in %1</source>
        <translation>已录制到 %1</translation>
    </message>
    <message>
        <source>Pick a session to see its transaction.</source>
        <translation>选择一个会话以查看其事务。</translation>
    </message>
    <message>
        <source>Kill the query of %1</source>
        <translation>终止 %1 的查询</translation>
    </message>
    <message>
        <source>Kill connection %1</source>
        <translation>终止连接 %1</translation>
    </message>
    <message>
        <source>Its last statements:
</source>
        <translation>它最近的语句：
</translation>
    </message>
    <message>
        <source>The server has been told to end %1.</source>
        <translation>已通知服务器结束 %1。</translation>
    </message>
    <message>
        <source>Save as scenario</source>
        <translation>另存为场景</translation>
    </message>
    <message>
        <source>%1

The scenario gets these sessions&apos; statements and their tables&apos; definitions. It runs in the sandbox, never on the watched server.</source>
        <translation>%1

场景将包含这些会话的语句及其表的定义。它在沙箱中运行，绝不会在被观察的服务器上运行。</translation>
    </message>
    <message>
        <source>Also read the rows around the locked keys from the server</source>
        <translation>同时从服务器读取被锁键附近的行</translation>
    </message>
    <message>
        <source>Make the scenario</source>
        <translation>生成场景</translation>
    </message>
    <message>
        <source>The picked session</source>
        <translation>所选会话</translation>
    </message>
    <message>
        <source>Over time</source>
        <translation>随时间的变化</translation>
    </message>
    <message>
        <source>What causes the waiting</source>
        <translation>等待的成因</translation>
    </message>
    <message>
        <source>limits: %1</source>
        <translation>限制：%1</translation>
    </message>
    <message>
        <source>Checking in a sandbox that the scenario gives this incident. The capture goes on.</source>
        <translation>正在沙箱中检查该场景能否重现此事件。捕获仍在继续。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ChangesPage</name>
    <message>
        <source>Copy for a ticket</source>
        <translation>复制到工单</translation>
    </message>
    <message>
        <source>The change</source>
        <translation>修改内容</translation>
    </message>
    <message>
        <source>Reading the dump</source>
        <translation>正在读取转储</translation>
    </message>
    <message>
        <source>Testing changes on the whole application…</source>
        <translation>正在针对整个应用测试修改…</translation>
    </message>
    <message>
        <source>No change has been tested.</source>
        <translation>尚未测试任何修改。</translation>
    </message>
    <message>
        <source>There is no change to recommend.</source>
        <translation>没有可推荐的修改。</translation>
    </message>
    <message>
        <source>With these changes: %1 deadlocks under load, down from %2</source>
        <translation>应用这些修改后：负载下的死锁从 %2 次降到 %1 次</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ClashMap</name>
    <message>
        <source>Which transactions deadlock with which</source>
        <translation>哪些事务与哪些事务死锁</translation>
    </message>
    <message>
        <source>These transactions</source>
        <translation>这些事务</translation>
    </message>
    <message>
        <source>deadlock over (first %1)</source>
        <translation>在这些表上死锁（前 %1 项）</translation>
    </message>
    <message>
        <source>deadlock over</source>
        <translation>在这些表上死锁</translation>
    </message>
    <message>
        <source>runs in the log: %1</source>
        <translation>日志中的运行次数：%1</translation>
    </message>
    <message>
        <source>%1 combinations</source>
        <translation>%1 种组合</translation>
    </message>
    <message>
        <source>three at once</source>
        <translation>三个同时</translation>
    </message>
    <message>
        <source>with itself</source>
        <translation>与自身</translation>
    </message>
    <message>
        <source>with each other</source>
        <translation>彼此之间</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::CompareDialog</name>
    <message>
        <source>not in this run</source>
        <translation>不在此次运行中</translation>
    </message>
    <message>
        <source>Choose two ways to run the scenario.</source>
        <translation>请选择运行该场景的两种方式。</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Left</source>
        <translation>左侧</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>右侧</translation>
    </message>
    <message>
        <source>All servers and levels</source>
        <translation>所有服务器和级别</translation>
    </message>
    <message>
        <source>Scenario</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Isolation level</source>
        <translation>隔离级别</translation>
    </message>
    <message>
        <source>This scenario</source>
        <translation>此场景</translation>
    </message>
    <message>
        <source>The original</source>
        <translation>原场景</translation>
    </message>
    <message>
        <source>Default level</source>
        <translation>默认级别</translation>
    </message>
    <message>
        <source>Running both…</source>
        <translation>正在运行两者…</translation>
    </message>
    <message>
        <source>Steps that differ: %1 of %2</source>
        <translation>不同的步骤：%1 / %2</translation>
    </message>
    <message>
        <source>Running on every server…</source>
        <translation>正在每台服务器上运行…</translation>
    </message>
    <message>
        <source>%1 of %2 runs, with the steps as written</source>
        <translation>已完成 %1 / %2 次运行，按书写顺序</translation>
    </message>
    <message>
        <source>Steps unlike %1: %2</source>
        <translation>与 %1 不同的步骤：%2</translation>
    </message>
    <message>
        <source>default level</source>
        <translation>默认级别</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ConnectionDialog</name>
    <message>
        <source>&amp;Delete</source>
        <translation>删除(&amp;D)</translation>
    </message>
    <message>
        <source>Keep the password in the system&apos;s keychain</source>
        <translation>把密码保存在系统密钥环中</translation>
    </message>
    <message>
        <source>Connect to a server</source>
        <translation>连接到服务器</translation>
    </message>
    <message>
        <source>Saved connections</source>
        <translation>已保存的连接</translation>
    </message>
    <message>
        <source>A name, to keep this connection</source>
        <translation>用于保存此连接的名称</translation>
    </message>
    <message>
        <source>&amp;Save as</source>
        <translation>另存为(&amp;S)</translation>
    </message>
    <message>
        <source>New connection</source>
        <translation>新建连接</translation>
    </message>
    <message>
        <source>As the mysql client would, from its option files</source>
        <translation>像 mysql 客户端那样使用其选项文件</translation>
    </message>
    <message>
        <source>Login path %1</source>
        <translation>登录路径 %1</translation>
    </message>
    <message>
        <source>The login paths cannot be listed.</source>
        <translation>无法列出登录路径。</translation>
    </message>
    <message>
        <source>Not everything was read.</source>
        <translation>有些内容未能读取。</translation>
    </message>
    <message>
        <source>The profile was not deleted.</source>
        <translation>未能删除连接配置。</translation>
    </message>
    <message>
        <source>&amp;Connect</source>
        <translation>连接(&amp;C)</translation>
    </message>
    <message>
        <source>Not connected.</source>
        <translation>未连接。</translation>
    </message>
    <message>
        <source>Connecting to %1…</source>
        <translation>正在连接到 %1…</translation>
    </message>
    <message>
        <source>&amp;Continue</source>
        <translation>继续(&amp;C)</translation>
    </message>
    <message>
        <source>Delete the profile “%1”, and its saved password?</source>
        <translation>删除连接配置“%1”及其保存的密码？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>There is already a profile “%1”. Replace it with this connection?</source>
        <translation>连接配置“%1”已存在。要用此连接替换它吗？</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Result of the test</source>
        <translation>测试结果</translation>
    </message>
    <message>
        <source>&amp;Test connection</source>
        <translation>测试连接(&amp;T)</translation>
    </message>
    <message>
        <source>Test the connection to see what will and will not work with this account.</source>
        <translation>测试连接，查看此账户能做什么、不能做什么。</translation>
    </message>
    <message>
        <source>Connected to %1.</source>
        <translation>已连接到 %1。</translation>
    </message>
    <message>
        <source>Connected to %1, but this account cannot see its locks.</source>
        <translation>已连接到 %1，但此账户看不到它的锁。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ConnectionForm</name>
    <message>
        <source>&amp;Host</source>
        <translation>主机(&amp;H)</translation>
    </message>
    <message>
        <source>localhost, or paste mysql://user@host:3306</source>
        <translation>localhost，或粘贴 mysql://user@host:3306</translation>
    </message>
    <message>
        <source>P&amp;ort</source>
        <translation>端口(&amp;O)</translation>
    </message>
    <message>
        <source>Soc&amp;ket</source>
        <translation>套接字(&amp;K)</translation>
    </message>
    <message>
        <source>For localhost, instead of the port</source>
        <translation>用于 localhost，代替端口</translation>
    </message>
    <message>
        <source>&amp;User</source>
        <translation>用户(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Password</source>
        <translation>密码(&amp;P)</translation>
    </message>
    <message>
        <source>SSH tu&amp;nnel</source>
        <translation>SSH 隧道(&amp;N)</translation>
    </message>
    <message>
        <source>None, or user@gateway</source>
        <translation>留空，或 user@gateway</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Required; verify the certificate and the host&apos;s name</source>
        <translation>必须使用；校验证书和主机名</translation>
    </message>
    <message>
        <source>T&amp;LS</source>
        <translation>T&amp;LS</translation>
    </message>
    <message>
        <source>&amp;Authority</source>
        <translation>颁发机构(&amp;A)</translation>
    </message>
    <message>
        <source>The system&apos;s authorities</source>
        <translation>系统信任的颁发机构</translation>
    </message>
    <message>
        <source>Client ce&amp;rtificate</source>
        <translation>客户端证书(&amp;R)</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Client ke&amp;y</source>
        <translation>客户端私钥(&amp;Y)</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Allow cleartext, which IAM tokens and PAM need</source>
        <translation>允许明文（IAM 令牌和 PAM 需要）</translation>
    </message>
    <message>
        <source>Preferred: if the server has it</source>
        <translation>优先：服务器支持时使用</translation>
    </message>
    <message>
        <source>Required</source>
        <translation>必需</translation>
    </message>
    <message>
        <source>Required; verify the authority</source>
        <translation>必需；验证颁发机构</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Consoles</name>
    <message>
        <source>Add a session</source>
        <translation>添加会话</translation>
    </message>
    <message>
        <source>SQL for %1</source>
        <translation>%1 的 SQL</translation>
    </message>
    <message>
        <source>Waiting: end the other transaction first</source>
        <translation>等待中：请先结束另一个事务</translation>
    </message>
    <message>
        <source>Type resume to let it go on</source>
        <translation>输入 resume 让它继续</translation>
    </message>
    <message>
        <source>Type SQL and press Enter</source>
        <translation>输入 SQL 后按回车</translation>
    </message>
    <message>
        <source>What you type takes the place of the steps after this moment.</source>
        <translation>你输入的内容会取代此刻之后的步骤。</translation>
    </message>
    <message>
        <source>Consoles</source>
        <translation>控制台</translation>
    </message>
    <message>
        <source>A quote or a comment is not closed.</source>
        <translation>引号或注释没有闭合。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::CostTables</name>
    <message>
        <source>Waited, about</source>
        <translation>约等待</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>Waiting by statement</source>
        <translation>按语句统计的等待</translation>
    </message>
    <message>
        <source>Waiting by key</source>
        <translation>按键统计的等待</translation>
    </message>
    <message>
        <source>No wait has been seen.</source>
        <translation>尚未看到等待。</translation>
    </message>
    <message>
        <source>Statement that most likely took the lock</source>
        <translation>最可能取得该锁的语句</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::DataSource</name>
    <message>
        <source>Dump</source>
        <translation>转储</translation>
    </message>
    <message>
        <source>A file from mysqldump</source>
        <translation>mysqldump 生成的文件</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>The database&apos;s name</source>
        <translation>数据库名</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Server…</source>
        <translation>服务器…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::DebugPage</name>
    <message>
        <source>Beside the picture</source>
        <translation>图的侧栏</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>Who holds what</source>
        <translation>谁持有什么</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Debugger</name>
    <message>
        <source>Cancelled before the tables were set up. Press Restart to try again.</source>
        <translation>在建好表之前已取消。按“重新开始”再试一次。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Details</name>
    <message>
        <source>Locks</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>执行计划</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Chart</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Raw report</source>
        <translation>原始报告</translation>
    </message>
    <message>
        <source>No locks at this moment.</source>
        <translation>此刻没有锁。</translation>
    </message>
    <message>
        <source>Session</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Waits for</source>
        <translation>等待对象</translation>
    </message>
    <message>
        <source>Isolation</source>
        <translation>隔离级别</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>账户</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>Pick a step that has been sent.</source>
        <translation>请选择一个已发送的步骤。</translation>
    </message>
    <message>
        <source>no plan was read</source>
        <translation>没有读取执行计划</translation>
    </message>
    <message>
        <source>it has not ended</source>
        <translation>尚未结束</translation>
    </message>
    <message>
        <source>Step %1 of %2: %3</source>
        <translation>%2 的步骤 %1：%3</translation>
    </message>
    <message>
        <source>No rows.</source>
        <translation>没有行。</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Only %1 of the table.</source>
        <translation>只显示该表的 %1。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source> Rows in bold are not committed.</source>
        <translation>加粗的行尚未提交。</translation>
    </message>
    <message>
        <source>Record and gap locks held after each step</source>
        <translation>每一步之后持有的记录锁和间隙锁</translation>
    </message>
    <message>
        <source>start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>end</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>deadlock</source>
        <translation>死锁</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ExplorePanel</name>
    <message>
        <source>Explore</source>
        <translation>探索</translation>
    </message>
    <message>
        <source>Runs the sessions in every interleaving that can differ, with pauses inside statements, and lists the ways in which they end.</source>
        <translation>以所有可能不同的交错方式运行各会话（包括语句内部的暂停点），并列出各种结局。</translation>
    </message>
    <message>
        <source>Running the first interleaving…</source>
        <translation>正在运行第一种交错方式…</translation>
    </message>
    <message>
        <source>The search is complete: %1 ran, and no other can differ.</source>
        <translation>搜索已完成：运行了 %1，其他顺序不会有不同结果。</translation>
    </message>
    <message>
        <source>The search is incomplete after %1. %2</source>
        <translation>运行 %1后，搜索仍不完整。%2</translation>
    </message>
    <message>
        <source>%1 so far</source>
        <translation>已运行 %1</translation>
    </message>
    <message>
        <source>Interleavings by outcome</source>
        <translation>按结局统计的交错方式数</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Files</name>
    <message>
        <source>Reading %1…</source>
        <translation>正在读取 %1…</translation>
    </message>
    <message>
        <source>A scenario opens alone, so only %1 was opened.</source>
        <translation>场景只能单独打开，因此只打开了 %1。</translation>
    </message>
    <message>
        <source>Reading the text…</source>
        <translation>正在读取文本…</translation>
    </message>
    <message>
        <source>It holds no deadlock and no lock wait.</source>
        <translation>其中没有死锁，也没有锁等待。</translation>
    </message>
    <message>
        <source>Paste a report</source>
        <translation>粘贴报告</translation>
    </message>
    <message>
        <source>The output of SHOW ENGINE INNODB STATUS, a piece of an error log, or a scenario. With the tables&apos; CREATE TABLE statements in the same text, keys get their column names. Nothing leaves this machine.</source>
        <translation>SHOW ENGINE INNODB STATUS 的输出、一段错误日志或一个场景。如果文本中同时含有 CREATE TABLE 语句，键就能显示列名。任何内容都不会离开本机。</translation>
    </message>
    <message>
        <source>Read it</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Add table definitions</source>
        <translation>添加表定义</translation>
    </message>
    <message>
        <source>With its table&apos;s definition, each field of a key gets its name and its true value. The statements are read in the sandbox.</source>
        <translation>有了表定义，键的每个字段都能显示名称和真实值。这些语句在沙箱中解析。</translation>
    </message>
    <message>
        <source>Decode the keys</source>
        <translation>解码键</translation>
    </message>
    <message>
        <source>CREATE TABLE statements</source>
        <translation>CREATE TABLE 语句</translation>
    </message>
    <message>
        <source>From a file or dump…</source>
        <translation>从文件或转储…</translation>
    </message>
    <message>
        <source>Table definitions</source>
        <translation>表定义</translation>
    </message>
    <message>
        <source>Reading the table definitions…</source>
        <translation>正在读取表定义…</translation>
    </message>
    <message>
        <source>Save the recording</source>
        <translation>保存录制文件</translation>
    </message>
    <message>
        <source>LockScope recording (*.lockscope)</source>
        <translation>LockScope 录制文件 (*.lockscope)</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Web page with every step (*.html)</source>
        <translation>含每一步的网页 (*.html)</translation>
    </message>
    <message>
        <source>PDF with every step (*.pdf)</source>
        <translation>含每一步的 PDF (*.pdf)</translation>
    </message>
    <message>
        <source>Markdown with every step (*.md)</source>
        <translation>含每一步的 Markdown (*.md)</translation>
    </message>
    <message>
        <source>SVG picture of this moment (*.svg)</source>
        <translation>此刻的 SVG 图片 (*.svg)</translation>
    </message>
    <message>
        <source>PNG picture of this moment (*.png)</source>
        <translation>此刻的 PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>Graphviz graph of this moment (*.dot)</source>
        <translation>此刻的 Graphviz 图 (*.dot)</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Exported %1.</source>
        <translation>已导出 %1。</translation>
    </message>
    <message>
        <source>From a server…</source>
        <translation>从服务器…</translation>
    </message>
    <message>
        <source>The window closes once the file is written…</source>
        <translation>文件写完后窗口将关闭…</translation>
    </message>
    <message>
        <source>General, slow or binary logs</source>
        <translation>通用日志、慢日志或二进制日志</translation>
    </message>
    <message>
        <source>Looking for the transactions in the logs…</source>
        <translation>正在日志中查找事务…</translation>
    </message>
    <message>
        <source>Read %1.</source>
        <translation>已读取 %1。</translation>
    </message>
    <message>
        <source>The logs have transactions of %1 of %2 deadlocks.</source>
        <translation>%2 次死锁中，有 %1 次的事务见于日志。</translation>
    </message>
    <message>
        <source>Fixes that were tested on guesses have to be tested again.</source>
        <translation>基于猜测测试的修复需要重新测试。</translation>
    </message>
    <message>
        <source>It holds no deadlock and no lock wait. To use it as table definitions, open a report first.</source>
        <translation>其中没有死锁，也没有锁等待。若要把它用作表定义，请先打开一份报告。</translation>
    </message>
    <message>
        <source>Save the whole case</source>
        <translation>保存整个案例</translation>
    </message>
    <message>
        <source>LockScope case (*.lockscope)</source>
        <translation>LockScope 案例 (*.lockscope)</translation>
    </message>
    <message>
        <source>Writing the ticket…</source>
        <translation>正在生成工单…</translation>
    </message>
    <message>
        <source>The ticket is on the clipboard, masked.</source>
        <translation>工单已复制到剪贴板，已脱敏。</translation>
    </message>
    <message>
        <source>The ticket is on the clipboard, with its real values.</source>
        <translation>工单已复制到剪贴板，含真实值。</translation>
    </message>
    <message>
        <source>Export a ticket</source>
        <translation>导出工单</translation>
    </message>
    <message>
        <source>PDF (*.pdf)</source>
        <translation>PDF (*.pdf)</translation>
    </message>
    <message>
        <source>Web page (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
    <message>
        <source>Markdown (*.md)</source>
        <translation>Markdown (*.md)</translation>
    </message>
    <message>
        <source>An error log from before the fix</source>
        <translation>修复之前的错误日志</translation>
    </message>
    <message>
        <source>Reading the earlier log…</source>
        <translation>正在读取之前的日志…</translation>
    </message>
    <message>
        <source>Replaying the log under load…</source>
        <translation>正在并发重放日志…</translation>
    </message>
    <message>
        <source>Fetching MySQL 8.4…</source>
        <translation>正在下载 MySQL 8.4…</translation>
    </message>
    <message>
        <source>MySQL 8.4 is installed, and is the sandbox now.</source>
        <translation>MySQL 8.4 已安装，现在用作沙箱。</translation>
    </message>
    <message>
        <source>Replaying to the end…</source>
        <translation>正在重放到结尾…</translation>
    </message>
    <message>
        <source>Export a handout</source>
        <translation>导出讲义</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::FindingList</name>
    <message>
        <source>Findings</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>runs in the log: %1</source>
        <translation>日志中的运行次数：%1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::FixList</name>
    <message>
        <source>Fixes</source>
        <translation>修复方案</translation>
    </message>
    <message>
        <source>Not proven</source>
        <translation>未验证</translation>
    </message>
    <message>
        <source>Recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>Other fixes</source>
        <translation>其他修复</translation>
    </message>
    <message>
        <source>Refuted (%1)</source>
        <translation>已否定（%1）</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::FixPage</name>
    <message>
        <source>Replay the original</source>
        <translation>回放原场景</translation>
    </message>
    <message>
        <source>Whole statements</source>
        <translation>完整语句</translation>
    </message>
    <message>
        <source>Cancelled. The search is incomplete.</source>
        <translation>已取消。搜索不完整。</translation>
    </message>
    <message>
        <source>Replay the interleaving that breaks it</source>
        <translation>回放使它失效的交错方式</translation>
    </message>
    <message>
        <source>Replay the change</source>
        <translation>回放修改后的场景</translation>
    </message>
    <message>
        <source>Copy SQL</source>
        <translation>复制 SQL</translation>
    </message>
    <message>
        <source>The change</source>
        <translation>修改内容</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Before and after</source>
        <translation>前后对比</translation>
    </message>
    <message>
        <source>Looking for the cause…</source>
        <translation>正在查找原因…</translation>
    </message>
    <message>
        <source>No fix has been tested yet</source>
        <translation>尚未测试任何修复</translation>
    </message>
    <message>
        <source>LockScope proposes changes to the schema and the SQL, and tests each of them in every interleaving of the sessions, on a real server.</source>
        <translation>LockScope 会提出对表结构和 SQL 的修改，并在真实服务器上按会话的每种交错方式逐一测试。</translation>
    </message>
    <message>
        <source>There is nothing to suggest.</source>
        <translation>没有可建议的修改。</translation>
    </message>
    <message>
        <source>This is general advice. Changes can be tested only on a scenario.</source>
        <translation>这是一般性建议。修改只能在场景上测试。</translation>
    </message>
    <message>
        <source>Test again</source>
        <translation>重新测试</translation>
    </message>
    <message>
        <source>Suggest fix</source>
        <translation>建议修复</translation>
    </message>
    <message>
        <source>Reproduce, to test fixes</source>
        <translation>复现，以测试修复</translation>
    </message>
    <message>
        <source>Try my own fix…</source>
        <translation>试试我自己的修复…</translation>
    </message>
    <message>
        <source>Try my own fix</source>
        <translation>试试我自己的修复</translation>
    </message>
    <message>
        <source>Change the scenario as you would change your code. It gets the same tests as LockScope&apos;s own fixes.</source>
        <translation>像修改代码那样修改这个场景。它会接受与 LockScope 自己的修复相同的测试。</translation>
    </message>
    <message>
        <source>Test it</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>The scenario with your change</source>
        <translation>包含你的修改的场景</translation>
    </message>
    <message>
        <source>Answer…</source>
        <translation>回答…</translation>
    </message>
    <message>
        <source>These fixes depend on a guess. %1</source>
        <translation>这些修复方案基于猜测。%1</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::FixSearch</name>
    <message>
        <source>The search stopped before it was tested.</source>
        <translation>搜索在测试到它之前就停止了。</translation>
    </message>
    <message>
        <source>Tested %1 of %2 changes</source>
        <translation>已测试 %2 项修改中的 %1 项</translation>
    </message>
    <message>
        <source>Replaying, to find the cause…</source>
        <translation>正在回放以查找原因…</translation>
    </message>
    <message>
        <source>Waiting for the server…</source>
        <translation>正在等待服务器…</translation>
    </message>
    <message>
        <source>Racing the original…</source>
        <translation>正在竞跑原场景…</translation>
    </message>
    <message>
        <source>Racing the change…</source>
        <translation>正在竞跑修改后的场景…</translation>
    </message>
    <message>
        <source>Testing your fix…</source>
        <translation>正在测试你的修复…</translation>
    </message>
    <message>
        <source>Timing the waits on a copy, with and without each fix…</source>
        <translation>正在副本上测量各修复方案使用前后的等待时间…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Holders</name>
    <message>
        <source>Exclusive (X) locks only</source>
        <translation>仅显示排他（X）锁</translation>
    </message>
    <message>
        <source>Hides the other locks in every view, unless somebody waits for them.</source>
        <translation>在所有视图中隐藏其他锁，除非有人在等待它们。</translation>
    </message>
    <message>
        <source>Who holds what</source>
        <translation>谁持有什么</translation>
    </message>
    <message>
        <source>%1 more sessions are in the Sessions tab.</source>
        <translation>另有 %1 个会话在“会话”标签页中。</translation>
    </message>
    <message>
        <source>next takes %1</source>
        <translation>接下来取得 %1</translation>
    </message>
    <message>
        <source>&lt;b&gt;waits for&lt;/b&gt; %1</source>
        <translation>&lt;b&gt;等待&lt;/b&gt; %1</translation>
    </message>
    <message>
        <source>and more, in the lock table</source>
        <translation>更多内容见锁列表</translation>
    </message>
    <message>
        <source>no held lock is listed</source>
        <translation>没有列出已持有的锁</translation>
    </message>
    <message>
        <source>holds no exclusive lock</source>
        <translation>没有持有排他锁</translation>
    </message>
    <message>
        <source>holds no row lock</source>
        <translation>没有持有行锁</translation>
    </message>
    <message>
        <source>the server cut this list short</source>
        <translation>服务器截断了此列表</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::KindCards</name>
    <message>
        <source>Suggest fix</source>
        <translation>建议修复</translation>
    </message>
    <message>
        <source>Trend</source>
        <translation>趋势</translation>
    </message>
    <message>
        <source>How often it happened, up to the capture&apos;s latest deadlock</source>
        <translation>截至捕获中最近一次死锁的发生频率</translation>
    </message>
    <message>
        <source>Deadlocks by kind</source>
        <translation>按类型统计的死锁</translation>
    </message>
    <message>
        <source>None has been recorded.</source>
        <translation>尚无记录。</translation>
    </message>
    <message>
        <source>All %1 kinds are under Deadlocks.</source>
        <translation>全部 %1 种类型见“死锁”页。</translation>
    </message>
    <message>
        <source>Missed between two polls, and so of no known kind: %1.</source>
        <translation>两次轮询之间漏掉、因而类型未知的：%1。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::KindList</name>
    <message>
        <source>✓ proven fix</source>
        <translation>✓ 有已验证的修复</translation>
    </message>
    <message>
        <source>reproduced</source>
        <translation>已复现</translation>
    </message>
    <message>
        <source>%1% of all</source>
        <translation>占 %1%</translation>
    </message>
    <message>
        <source>Kinds of deadlock</source>
        <translation>死锁的种类</translation>
    </message>
    <message>
        <source>✓ conditional fix</source>
        <translation>✓ 有条件的修复</translation>
    </message>
    <message>
        <source>Remaining</source>
        <translation>仍存在</translation>
    </message>
    <message>
        <source>NEW</source>
        <translation>新增</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::KindsPage</name>
    <message>
        <source>Its deadlocks</source>
        <translation>此类的死锁</translation>
    </message>
    <message>
        <source>None of these was kept in full. Pick the kind for its examples.</source>
        <translation>这些死锁都没有完整保留。请选择该类查看示例。</translation>
    </message>
    <message>
        <source>By table</source>
        <translation>按表统计</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>no table definitions</source>
        <translation>没有表定义</translation>
    </message>
    <message>
        <source>only the last statement of each transaction: drop a query log here for the rest</source>
        <translation>每个事务只有最后一条语句：把查询日志拖到这里即可补全</translation>
    </message>
    <message>
        <source>logged transactions for %1 of %2 deadlocks</source>
        <translation>%2 次死锁中有 %1 次的事务有日志</translation>
    </message>
    <message>
        <source>the source gives no times</source>
        <translation>来源没有给出时间</translation>
    </message>
    <message>
        <source>Kind %1%2: %3 of its %4. Click one to see its locks.</source>
        <translation>第 %1 类%2：%4中的 %3 次。点击一条查看它的锁。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Statements</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>Gone</source>
        <translation>已消失</translation>
    </message>
    <message>
        <source>Every kind of the earlier log is still there.</source>
        <translation>之前日志中的每一类死锁都仍然存在。</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Kinds gone: %1, remaining: %2, new: %3</source>
        <translation>已消失 %1 类，仍存在 %2 类，新增 %3 类</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Legend</name>
    <message>
        <source>record</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>gap</source>
        <translation>间隙</translation>
    </message>
    <message>
        <source>next-key</source>
        <translation>next-key</translation>
    </message>
    <message>
        <source>shared</source>
        <translation>共享</translation>
    </message>
    <message>
        <source>awaited</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>insert</source>
        <translation>插入</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Reading the pictures</source>
        <translation>如何看图</translation>
    </message>
    <message>
        <source>Who waits for whom, on one index record</source>
        <translation>在同一条索引记录上，谁等待谁</translation>
    </message>
    <message>
        <source>asks ↓ held →</source>
        <translation>请求 ↓ 持有 →</translation>
    </message>
    <message>
        <source>waits now</source>
        <translation>正在等待</translation>
    </message>
    <message>
        <source>waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>In the lanes time runs down. A bar is a lock from its taking to its freeing, a dashed line is a wait, and a dotted line or card is a guess.</source>
        <translation>泳道图中时间自上而下。竖条表示一个锁从获取到释放，虚线表示等待，点线或点线卡片表示猜测。</translation>
    </message>
    <message>
        <source>In the lock graph a solid arrow holds and a dashed arrow waits. Numbers give the order of asking, and a red glow marks a cycle. In the index map a block under a record locks that record, and a pale one between two records locks the gap. Exclusive locks are filled.</source>
        <translation>锁图中，实线箭头表示持有，虚线箭头表示等待。数字是请求的先后，红色光晕标出环。索引图中，记录下方的色块表示锁住该记录，两条记录之间的浅色块表示锁住间隙。排他锁为实心。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>Start pa&amp;ge</source>
        <translation>起始页(&amp;G)</translation>
    </message>
    <message>
        <source>Alt+Home</source>
        <translation>Alt+Home</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>起始页</translation>
    </message>
    <message>
        <source>To the start page, and back</source>
        <translation>转到起始页，再按一次返回</translation>
    </message>
    <message>
        <source>Write a sce&amp;nario</source>
        <translation>编写场景(&amp;N)</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>Your own tables and transactions, step by step.</source>
        <translation>用你自己的表和事务，逐步执行。</translation>
    </message>
    <message>
        <source>&amp;Open a file…</source>
        <translation>打开文件(&amp;O)…</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>A scenario, an error log or a recording. Or drop it on this window.</source>
        <translation>场景、错误日志或录制文件。也可以把它拖到此窗口上。</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>No files yet</source>
        <translation>还没有文件</translation>
    </message>
    <message>
        <source>&amp;Paste a report…</source>
        <translation>粘贴报告(&amp;P)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+V</source>
        <translation>Ctrl+Shift+V</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>SHOW ENGINE INNODB STATUS, or a piece of a log. It needs no server.</source>
        <translation>SHOW ENGINE INNODB STATUS 或一段日志。不需要服务器。</translation>
    </message>
    <message>
        <source>Add table &amp;definitions…</source>
        <translation>添加表定义(&amp;D)…</translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation>Ctrl+D</translation>
    </message>
    <message>
        <source>Table definitions</source>
        <translation>表定义</translation>
    </message>
    <message>
        <source>Decode the keys with the tables&apos; definitions</source>
        <translation>用表定义解码键</translation>
    </message>
    <message>
        <source>&amp;Save the scenario</source>
        <translation>保存场景(&amp;S)</translation>
    </message>
    <message>
        <source>Save the recordin&amp;g…</source>
        <translation>保存录制文件(&amp;G)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>导出(&amp;E)…</translation>
    </message>
    <message>
        <source>Ctrl+E</source>
        <translation>Ctrl+E</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Restart</source>
        <translation>重新开始(&amp;R)</translation>
    </message>
    <message>
        <source>Ctrl+Shift+F5</source>
        <translation>Ctrl+Shift+F5</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>Set the tables up afresh, and start again</source>
        <translation>重新建表，从头开始</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>后退(&amp;B)</translation>
    </message>
    <message>
        <source>Shift+F10</source>
        <translation>Shift+F10</translation>
    </message>
    <message>
        <source>Look at the moment before</source>
        <translation>查看上一个时刻</translation>
    </message>
    <message>
        <source>&amp;Step</source>
        <translation>单步(&amp;S)</translation>
    </message>
    <message>
        <source>F10</source>
        <translation>F10</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>单步</translation>
    </message>
    <message>
        <source>Go on by one step</source>
        <translation>前进一步</translation>
    </message>
    <message>
        <source>Step &amp;into</source>
        <translation>步入(&amp;I)</translation>
    </message>
    <message>
        <source>F11</source>
        <translation>F11</translation>
    </message>
    <message>
        <source>Step into</source>
        <translation>步入</translation>
    </message>
    <message>
        <source>Go on by one lock</source>
        <translation>前进一个锁</translation>
    </message>
    <message>
        <source>&amp;Continue</source>
        <translation>继续(&amp;C)</translation>
    </message>
    <message>
        <source>F5</source>
        <translation>F5</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Go on to a deadlock, a breakpoint or the end</source>
        <translation>运行到死锁、断点或结尾</translation>
    </message>
    <message>
        <source>C&amp;ancel the statement</source>
        <translation>取消语句(&amp;A)</translation>
    </message>
    <message>
        <source>Shift+F5</source>
        <translation>Shift+F5</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>End the statement that is running</source>
        <translation>结束正在运行的语句</translation>
    </message>
    <message>
        <source>C&amp;lear the breakpoints on records</source>
        <translation>清除记录上的断点(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Explore</source>
        <translation>探索(&amp;E)</translation>
    </message>
    <message>
        <source>F6</source>
        <translation>F6</translation>
    </message>
    <message>
        <source>Explore</source>
        <translation>探索</translation>
    </message>
    <message>
        <source>Run the other interleavings of the sessions</source>
        <translation>以其他交错方式运行各会话</translation>
    </message>
    <message>
        <source>Suggest &amp;fix</source>
        <translation>建议修复(&amp;F)</translation>
    </message>
    <message>
        <source>F7</source>
        <translation>F7</translation>
    </message>
    <message>
        <source>Suggest fix</source>
        <translation>建议修复</translation>
    </message>
    <message>
        <source>Propose changes, and test each in every interleaving</source>
        <translation>提出修改，并在每一种交错方式下测试</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>E&amp;xclusive locks only</source>
        <translation>仅显示排他锁(&amp;X)</translation>
    </message>
    <message>
        <source>Ctrl+L</source>
        <translation>Ctrl+L</translation>
    </message>
    <message>
        <source>&amp;Dark theme</source>
        <translation>深色主题(&amp;D)</translation>
    </message>
    <message>
        <source>Ctrl+T</source>
        <translation>Ctrl+T</translation>
    </message>
    <message>
        <source>&amp;Presentation</source>
        <translation>演示模式(&amp;P)</translation>
    </message>
    <message>
        <source>F9</source>
        <translation>F9</translation>
    </message>
    <message>
        <source>&amp;Reset the layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;About LockScope</source>
        <translation>关于 LockScope(&amp;A)</translation>
    </message>
    <message>
        <source>About LockScope</source>
        <translation>关于 LockScope</translation>
    </message>
    <message>
        <source>LockScope %1

A lock visualizer and step-through debugger for MySQL and MariaDB.</source>
        <translation>LockScope %1

用于 MySQL 和 MariaDB 的锁可视化工具和单步调试器。</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Ctrl+Shift+N</source>
        <translation>Ctrl+Shift+N</translation>
    </message>
    <message>
        <source>Paste them with their tables, and see whether they can deadlock.</source>
        <translation>连同表一起粘贴，看看它们是否会死锁。</translation>
    </message>
    <message>
        <source>Type in &amp;consoles</source>
        <translation>在控制台中输入(&amp;C)</translation>
    </message>
    <message>
        <source>A prompt for each session. Type SQL, and watch the locks change.</source>
        <translation>每个会话一个提示符。输入 SQL，观察锁的变化。</translation>
    </message>
    <message>
        <source>Re&amp;produce</source>
        <translation>复现(&amp;P)</translation>
    </message>
    <message>
        <source>F8</source>
        <translation>F8</translation>
    </message>
    <message>
        <source>Reproduce</source>
        <translation>复现</translation>
    </message>
    <message>
        <source>Find a scenario that gives this deadlock</source>
        <translation>寻找能得到此死锁的场景</translation>
    </message>
    <message>
        <source>&amp;Learn</source>
        <translation>学习(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Consoles</source>
        <translation>控制台(&amp;C)</translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation>Ctrl+K</translation>
    </message>
    <message>
        <source>P&amp;redict each step</source>
        <translation>预测每一步(&amp;R)</translation>
    </message>
    <message>
        <source>F4</source>
        <translation>F4</translation>
    </message>
    <message>
        <source>C&amp;ompare runs…</source>
        <translation>比较运行结果(&amp;O)…</translation>
    </message>
    <message>
        <source>Ctrl+M</source>
        <translation>Ctrl+M</translation>
    </message>
    <message>
        <source>&amp;Legend and lock compatibility</source>
        <translation>图例和锁兼容性(&amp;L)</translation>
    </message>
    <message>
        <source>F1</source>
        <translation>F1</translation>
    </message>
    <message>
        <source>Two &amp;transactions…</source>
        <translation>两个事务(&amp;T)…</translation>
    </message>
    <message>
        <source>C&amp;apture a server…</source>
        <translation>捕获服务器(&amp;A)…</translation>
    </message>
    <message>
        <source>Ctrl+R</source>
        <translation>Ctrl+R</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>捕获</translation>
    </message>
    <message>
        <source>Record the waits and deadlocks of a running server. It only reads.</source>
        <translation>录制运行中服务器的等待和死锁。它只读取。</translation>
    </message>
    <message>
        <source>&amp;Next lesson</source>
        <translation>下一课(&amp;N)</translation>
    </message>
    <message>
        <source>F3</source>
        <translation>F3</translation>
    </message>
    <message>
        <source>Sa&amp;ve the scenario as…</source>
        <translation>场景另存为(&amp;V)…</translation>
    </message>
    <message>
        <source>Scan a &amp;query log…</source>
        <translation>扫描查询日志(&amp;Q)…</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Find the deadlocks that an application can have, from a log in which nothing went wrong.</source>
        <translation>从一份没有出错的日志中，找出应用可能发生的死锁。</translation>
    </message>
    <message>
        <source>Add &amp;query logs…</source>
        <translation>添加查询日志(&amp;Q)…</translation>
    </message>
    <message>
        <source>Ctrl+G</source>
        <translation>Ctrl+G</translation>
    </message>
    <message>
        <source>Query logs</source>
        <translation>查询日志</translation>
    </message>
    <message>
        <source>Take the whole transactions from general, slow or binary logs</source>
        <translation>从通用日志、慢日志或二进制日志中取得完整事务</translation>
    </message>
    <message>
        <source>Save the &amp;whole case…</source>
        <translation>保存整个案例(&amp;W)…</translation>
    </message>
    <message>
        <source>Ctrl+Alt+S</source>
        <translation>Ctrl+Alt+S</translation>
    </message>
    <message>
        <source>Copy for a tic&amp;ket</source>
        <translation>复制为工单(&amp;K)</translation>
    </message>
    <message>
        <source>Ctrl+Shift+C</source>
        <translation>Ctrl+Shift+C</translation>
    </message>
    <message>
        <source>Copy for a ticket</source>
        <translation>复制为工单</translation>
    </message>
    <message>
        <source>The cause, the picture, the statements and the fix, as Markdown and as rich text</source>
        <translation>原因、图、语句和修复，以 Markdown 和富文本形式复制</translation>
    </message>
    <message>
        <source>&amp;Mask copied tickets</source>
        <translation>对复制的工单脱敏(&amp;M)</translation>
    </message>
    <message>
        <source>Masked</source>
        <translation>脱敏</translation>
    </message>
    <message>
        <source>Mask literals, keys, hosts and users</source>
        <translation>对字面量、键、主机和用户脱敏</translation>
    </message>
    <message>
        <source>Export a t&amp;icket…</source>
        <translation>导出工单(&amp;I)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+E</source>
        <translation>Ctrl+Shift+E</translation>
    </message>
    <message>
        <source>C&amp;lose the case</source>
        <translation>关闭案例(&amp;L)</translation>
    </message>
    <message>
        <source>Ctrl+W</source>
        <translation>Ctrl+W</translation>
    </message>
    <message>
        <source>Deadlocks</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>Incident</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>Fixes</source>
        <translation>修复方案</translation>
    </message>
    <message>
        <source>All interleavings</source>
        <translation>所有交错方式</translation>
    </message>
    <message>
        <source>Reproduction</source>
        <translation>复现</translation>
    </message>
    <message>
        <source>Step &amp;back</source>
        <translation>回退一步(&amp;B)</translation>
    </message>
    <message>
        <source>Step back</source>
        <translation>回退一步</translation>
    </message>
    <message>
        <source>&amp;Whole transactions</source>
        <translation>完整事务(&amp;W)</translation>
    </message>
    <message>
        <source>Replay every statement of the transactions, and not only those that the deadlock needs</source>
        <translation>回放事务的全部语句，而不只是死锁所需的那些</translation>
    </message>
    <message>
        <source>Rac&amp;e</source>
        <translation>竞跑(&amp;E)</translation>
    </message>
    <message>
        <source>Shift+F7</source>
        <translation>Shift+F7</translation>
    </message>
    <message>
        <source>Race</source>
        <translation>竞跑</translation>
    </message>
    <message>
        <source>Run the sessions freely, with and without the fix, and count what goes wrong</source>
        <translation>在修复前后分别让会话自由运行，并统计出错的次数</translation>
    </message>
    <message>
        <source>Go to a deadlock first: only a deadlock can be reproduced.</source>
        <translation>请先转到一个死锁：只有死锁可以复现。</translation>
    </message>
    <message>
        <source>Alt+Left</source>
        <translation>Alt+Left</translation>
    </message>
    <message>
        <source>Alt+Right</source>
        <translation>Alt+Right</translation>
    </message>
    <message>
        <source>To the page before</source>
        <translation>回到上一页</translation>
    </message>
    <message>
        <source>&amp;Forward</source>
        <translation>前进(&amp;F)</translation>
    </message>
    <message>
        <source>Forward to the next page</source>
        <translation>前进到下一页</translation>
    </message>
    <message>
        <source>Incidents</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>What went wrong, and how often</source>
        <translation>出了什么问题，有多频繁</translation>
    </message>
    <message>
        <source>Debug</source>
        <translation>调试</translation>
    </message>
    <message>
        <source>How it happens</source>
        <translation>它是如何发生的</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>What to change, and why to believe it</source>
        <translation>改什么，以及为何可信</translation>
    </message>
    <message>
        <source>Show the locks</source>
        <translation>显示锁</translation>
    </message>
    <message>
        <source>The picture of one deadlock of this kind</source>
        <translation>此类中一次死锁的图</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>泳道图</translation>
    </message>
    <message>
        <source>Lock graph</source>
        <translation>锁图</translation>
    </message>
    <message>
        <source>Index map</source>
        <translation>索引图</translation>
    </message>
    <message>
        <source>&amp;Timeline beside the picture</source>
        <translation>在图旁显示时间线(&amp;T)</translation>
    </message>
    <message>
        <source>Ctrl+B</source>
        <translation>Ctrl+B</translation>
    </message>
    <message>
        <source>Whole application</source>
        <translation>整个应用</translation>
    </message>
    <message>
        <source>Application</source>
        <translation>应用程序</translation>
    </message>
    <message>
        <source>Statements</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>A folder of scenarios</source>
        <translation>场景文件夹</translation>
    </message>
    <message>
        <source>That was the last lesson.</source>
        <translation>这是最后一课。</translation>
    </message>
    <message>
        <source>Pre-&amp;flight a statement…</source>
        <translation>预检语句(&amp;F)…</translation>
    </message>
    <message>
        <source>What an UPDATE, a DELETE or a migration would lock, before you run it.</source>
        <translation>在执行之前，查看 UPDATE、DELETE 或迁移会锁住什么。</translation>
    </message>
    <message>
        <source>Attac&amp;h to an application…</source>
        <translation>附加到应用程序(&amp;H)…</translation>
    </message>
    <message>
        <source>Hold its real sessions, and send their statements one at a time.</source>
        <translation>拦住它的真实会话，逐条放行语句。</translation>
    </message>
    <message>
        <source>Compare with an earlier lo&amp;g…</source>
        <translation>与之前的日志比较(&amp;G)…</translation>
    </message>
    <message>
        <source>Did it work?</source>
        <translation>修好了吗？</translation>
    </message>
    <message>
        <source>Compare with a log from before the fix: which kinds are gone, remaining and new</source>
        <translation>与修复之前的日志比较：哪些类别已消失、仍存在或新出现</translation>
    </message>
    <message>
        <source>Incident report…</source>
        <translation>事故报告…</translation>
    </message>
    <message>
        <source>Every kind of deadlock and wait, each with its cause and its fix</source>
        <translation>每一类死锁和等待，以及各自的原因和修复方案</translation>
    </message>
    <message>
        <source>Pre-flight</source>
        <translation>预检</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Fetch MySQL?</source>
        <translation>要下载 MySQL 吗？</translation>
    </message>
    <message>
        <source>This comes from MySQL, but only MariaDB is installed, which locks differently. Results on it hold only if your server does the same.

LockScope can download MySQL 8.4 from conda-forge, with micromamba, into %1. It starts no service.</source>
        <translation>这份材料来自 MySQL，但本机只安装了 MariaDB，两者的加锁方式不同。只有你的服务器行为相同时，在它上面得到的结果才成立。

LockScope 可以用 micromamba 从 conda-forge 把 MySQL 8.4 下载到 %1。不会启动任何服务。</translation>
    </message>
    <message>
        <source>Fetch MySQL 8.4</source>
        <translation>下载 MySQL 8.4</translation>
    </message>
    <message>
        <source>Fix a&amp;ll</source>
        <translation>全部修复(&amp;L)</translation>
    </message>
    <message>
        <source>Fix all</source>
        <translation>全部修复</translation>
    </message>
    <message>
        <source>One list of changes for every kind, tested together on the whole query log</source>
        <translation>针对所有类别的一份改动清单，在整个查询日志上一起测试</translation>
    </message>
    <message>
        <source>Pre&amp;vious lesson</source>
        <translation>上一课(&amp;V)</translation>
    </message>
    <message>
        <source>Shift+F3</source>
        <translation>Shift+F3</translation>
    </message>
    <message>
        <source>Teach from a &amp;folder…</source>
        <translation>用文件夹授课(&amp;F)…</translation>
    </message>
    <message>
        <source>Export a &amp;handout…</source>
        <translation>导出讲义(&amp;H)…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Navigator</name>
    <message>
        <source>Page</source>
        <translation>页面</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::NoticeBar</name>
    <message>
        <source>Close the message</source>
        <translation>关闭消息</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::PictureView</name>
    <message>
        <source>No index record is locked at this moment.</source>
        <translation>此刻没有索引记录被锁定。</translation>
    </message>
    <message>
        <source>F10 runs the next step, F11 runs it lock by lock, and F5 runs on to a deadlock or the end.</source>
        <translation>F10 执行下一步，F11 逐个锁执行，F5 一直执行到死锁或结束。</translation>
    </message>
    <message>
        <source>No locks at this moment.</source>
        <translation>此刻没有锁。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Pictures</name>
    <message>
        <source>Fit to the view (0). Ctrl and the wheel zoom; dragging pans.</source>
        <translation>适应视图（0）。Ctrl 加滚轮缩放；拖动平移。</translation>
    </message>
    <message>
        <source>Fit to the view</source>
        <translation>适应视图</translation>
    </message>
    <message>
        <source>Moment</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Lock graph</source>
        <translation>锁图</translation>
    </message>
    <message>
        <source>Solid arrows hold, dashed arrows wait</source>
        <translation>实线表示持有，虚线表示等待</translation>
    </message>
    <message>
        <source>Index map</source>
        <translation>索引图</translation>
    </message>
    <message>
        <source>Click a record to set a breakpoint</source>
        <translation>点击记录可设置断点</translation>
    </message>
    <message>
        <source>1 breakpoint</source>
        <translation>1 个断点</translation>
    </message>
    <message>
        <source>%1 breakpoints</source>
        <translation>%1 个断点</translation>
    </message>
    <message>
        <source>Two pictures side by side</source>
        <translation>并排显示两张图</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>泳道图</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图</translation>
    </message>
    <message>
        <source>A bar holds, a dashed line waits. X is exclusive, S shared, + an insert</source>
        <translation>竖条为持有，虚线为等待。X 排他，S 共享，+ 插入</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::PredictBar</name>
    <message>
        <source>It runs</source>
        <translation>正常执行</translation>
    </message>
    <message>
        <source>It waits</source>
        <translation>发生等待</translation>
    </message>
    <message>
        <source>Deadlock</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>No step is left to predict.</source>
        <translation>没有可预测的步骤了。</translation>
    </message>
    <message>
        <source>What will step %1 do?  %2: %3</source>
        <translation>步骤 %1 会怎样？  %2：%3</translation>
    </message>
    <message>
        <source>✓ Right: %1 of %2</source>
        <translation>✓ 正确：%1 / %2</translation>
    </message>
    <message>
        <source>✗ Wrong: %1 of %2</source>
        <translation>✗ 错误：%1 / %2</translation>
    </message>
    <message>
        <source>Its wait completes a cycle of waits. %1</source>
        <translation>它的等待闭合了一个环。%1</translation>
    </message>
    <message>
        <source>No lock of another session stands in its way.</source>
        <translation>没有其他会话的锁挡住它。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::PreflightPage</name>
    <message>
        <source>Run it on a dump, in the sandbox</source>
        <translation>在沙箱中基于转储运行</translation>
    </message>
    <message>
        <source>Only ask a server for its plan</source>
        <translation>只向服务器询问执行计划</translation>
    </message>
    <message>
        <source>Add a query log…</source>
        <translation>添加查询日志…</translation>
    </message>
    <message>
        <source>Query log</source>
        <translation>查询日志</translation>
    </message>
    <message>
        <source>A sample of the index. A block marks each record that another session could not lock.</source>
        <translation>索引的抽样。色块标出其他会话无法锁定的记录。</translation>
    </message>
    <message>
        <source>Index map</source>
        <translation>索引图</translation>
    </message>
    <message>
        <source>Statements</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>What it would do</source>
        <translation>它会做什么</translation>
    </message>
    <message>
        <source>An UPDATE, a DELETE or a migration</source>
        <translation>一条 UPDATE、DELETE 或一段迁移脚本</translation>
    </message>
    <message>
        <source>To see which of the application&apos;s transactions would wait</source>
        <translation>用于查看应用程序的哪些事务会等待</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Name a dump, or a server and its database.</source>
        <translation>请指定转储，或者服务器及其数据库。</translation>
    </message>
    <message>
        <source>Asking for the plan…</source>
        <translation>正在询问执行计划…</translation>
    </message>
    <message>
        <source>Loading the dump, and running it there…</source>
        <translation>正在加载转储并在其上运行…</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>What it does</source>
        <translation>它的影响</translation>
    </message>
    <message>
        <source>What would this statement lock?</source>
        <translation>这条语句会锁住什么？</translation>
    </message>
    <message>
        <source>On %1. Nothing was run on your server.</source>
        <translation>基于 %1。你的服务器上没有运行任何语句。</translation>
    </message>
    <message>
        <source>LockScope never runs it on your server.</source>
        <translation>LockScope 绝不会在你的服务器上运行它。</translation>
    </message>
    <message>
        <source>Add a query log to see.</source>
        <translation>添加查询日志后即可查看。</translation>
    </message>
    <message>
        <source>None of those that were tried from the log.</source>
        <translation>从日志中试过的事务都不会等待。</translation>
    </message>
    <message>
        <source>A safer form</source>
        <translation>更安全的写法</translation>
    </message>
    <message>
        <source>Transactions of the application that would wait</source>
        <translation>应用程序中会等待的事务</translation>
    </message>
    <message>
        <source>What is unknown</source>
        <translation>尚不清楚的部分</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ProgressRow</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::QuestionDialog</name>
    <message>
        <source>What does your code do?</source>
        <translation>你的代码是怎么做的？</translation>
    </message>
    <message>
        <source>Explanations</source>
        <translation>可能的解释</translation>
    </message>
    <message>
        <source>T%1, before: %2</source>
        <translation>T%1 之前的语句：%2</translation>
    </message>
    <message>
        <source>With the values of the report. Type BEGIN if it sends nothing before.</source>
        <translation>请使用报告中的值。如果之前没有语句，请输入 BEGIN。</translation>
    </message>
    <message>
        <source>Test the fixes on these</source>
        <translation>用这些语句测试修复方案</translation>
    </message>
    <message>
        <source>A report shows only the last statement of each transaction. Each of these gave your report on a test server. The likeliest comes first.</source>
        <translation>报告只显示每个事务的最后一条语句。以下每一项都在测试服务器上得到了你的报告，最可能的排在最前。</translation>
    </message>
    <message>
        <source>Or paste what your code sends</source>
        <translation>或者粘贴你的代码发送的语句</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>My code does this</source>
        <translation>我的代码就是这样</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::RawReport</name>
    <message>
        <source>Raw report</source>
        <translation>原始报告</translation>
    </message>
    <message>
        <source>The server wrote no report for this moment.</source>
        <translation>服务器没有为此时刻输出报告。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ReplayPage</name>
    <message>
        <source>Consoles</source>
        <translation>控制台</translation>
    </message>
    <message>
        <source>Scenario</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>The scenario is not saved</source>
        <translation>场景尚未保存</translation>
    </message>
    <message>
        <source>Not even a draft of the scenario could be kept. %1</source>
        <translation>连场景的草稿也无法保存。%1</translation>
    </message>
    <message>
        <source>Quit and lose it</source>
        <translation>退出并丢弃</translation>
    </message>
    <message>
        <source>Run on your server?</source>
        <translation>在你的服务器上运行？</translation>
    </message>
    <message>
        <source>LockScope is about to write to %1.

It creates a scratch schema, runs the scenario&apos;s statements there, and drops the schema afterwards. Explore and Suggest fix do so hundreds of times. It changes no setting and no other schema.</source>
        <translation>LockScope 即将写入 %1。

它会创建一个临时库，在其中执行场景的语句，之后删除该库。“探索”和“建议修复”会这样做数百次。它不会修改任何设置或其他库。</translation>
    </message>
    <message>
        <source>Run there</source>
        <translation>在那里运行</translation>
    </message>
    <message>
        <source>Nothing was run. Choose a sandbox, or press Restart to be asked again.</source>
        <translation>没有运行任何内容。请选择沙箱，或按“重新开始”再次询问。</translation>
    </message>
    <message>
        <source>Save the scenario</source>
        <translation>保存场景</translation>
    </message>
    <message>
        <source>Another program has changed %1 since it was opened here.</source>
        <translation>%1 在此打开之后已被其他程序修改。</translation>
    </message>
    <message>
        <source>Overwrite it</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>Scenario (*.sql)</source>
        <translation>场景 (*.sql)</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ReproducePanel</name>
    <message>
        <source>Reproduce</source>
        <translation>复现</translation>
    </message>
    <message>
        <source>Add table definitions…</source>
        <translation>添加表定义…</translation>
    </message>
    <message>
        <source>Building the first attempt…</source>
        <translation>正在构造第一次尝试…</translation>
    </message>
    <message>
        <source>Attempt %1…</source>
        <translation>第 %1 次尝试…</translation>
    </message>
    <message>
        <source>✓ reproduced</source>
        <translation>✓ 已复现</translation>
    </message>
    <message>
        <source>✗ not reproduced</source>
        <translation>✗ 未复现</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>This is one way to get the deadlock; the application may have taken another. Every guessed step and row is marked.</source>
        <translation>这是得到该死锁的一种方式；应用程序可能走的是另一条路。所有猜测的步骤和行都已标出。</translation>
    </message>
    <message>
        <source>Open the scenario</source>
        <translation>打开场景</translation>
    </message>
    <message>
        <source>Edit the closest attempt</source>
        <translation>编辑最接近的尝试</translation>
    </message>
    <message>
        <source>Suggest fix</source>
        <translation>建议修复</translation>
    </message>
    <message>
        <source>Both reports side by side</source>
        <translation>并排查看两份报告</translation>
    </message>
    <message>
        <source>Both reports</source>
        <translation>两份报告</translation>
    </message>
    <message>
        <source>The original</source>
        <translation>原场景</translation>
    </message>
    <message>
        <source>The sandbox&apos;s</source>
        <translation>沙箱的报告</translation>
    </message>
    <message>
        <source>Searches a sandbox for rows and earlier statements that give this very deadlock, so that you can step through it and have fixes tested.</source>
        <translation>在沙箱中搜索能引发这次死锁的行和先前语句，以便单步调试并测试修复。</translation>
    </message>
    <message>
        <source>Add query logs…</source>
        <translation>添加查询日志…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ScanDialog</name>
    <message>
        <source>The log is of a test suite, which wraps each test in a transaction</source>
        <translation>日志来自测试套件，每个测试都包在一个事务中</translation>
    </message>
    <message>
        <source>Scan a query log</source>
        <translation>扫描查询日志</translation>
    </message>
    <message>
        <source>A general log, or a slow log with long_query_time = 0</source>
        <translation>通用日志，或 long_query_time = 0 的慢日志</translation>
    </message>
    <message>
        <source>From mysqldump --routines, with or without rows</source>
        <translation>来自 mysqldump --routines，可含或不含数据行</translation>
    </message>
    <message>
        <source>As the log shows, or else the server&apos;s default</source>
        <translation>以日志为准，否则用服务器的默认值</translation>
    </message>
    <message>
        <source>As the log shows, or else %1</source>
        <translation>以日志为准，否则用 %1</translation>
    </message>
    <message>
        <source>Query log</source>
        <translation>查询日志</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Dump</source>
        <translation>转储</translation>
    </message>
    <message>
        <source>Isolation</source>
        <translation>隔离级别</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Give it a log in which nothing went wrong. It runs those transactions against each other in a sandbox, and shows the deadlocks that they can have.</source>
        <translation>提供一份没有出错的日志。它会在沙箱中让这些事务相互竞争，并显示它们可能发生的死锁。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ScanPage</name>
    <message>
        <source>Scan again…</source>
        <translation>重新扫描…</translation>
    </message>
    <message>
        <source>Undecided</source>
        <translation>未判定</translation>
    </message>
    <message>
        <source>Nothing is undecided.</source>
        <translation>没有未判定的项。</translation>
    </message>
    <message>
        <source>Transactions</source>
        <translation>事务</translation>
    </message>
    <message>
        <source>Reading the dump</source>
        <translation>正在读取转储文件</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Statements</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行次数</translation>
    </message>
    <message>
        <source>Transaction</source>
        <translation>事务</translation>
    </message>
    <message>
        <source>Deadlocks that these transactions can have: %1. Click one to step through it.</source>
        <translation>这些事务可能发生的死锁：%1 个。点击其中一个即可单步查看。</translation>
    </message>
    <message>
        <source>Scanning…</source>
        <translation>正在扫描…</translation>
    </message>
    <message>
        <source>No deadlock was found.</source>
        <translation>没有发现死锁。</translation>
    </message>
    <message>
        <source>No deadlock was found, but the scan is incomplete.</source>
        <translation>没有发现死锁，但扫描不完整。</translation>
    </message>
    <message>
        <source>Nothing was scanned.</source>
        <translation>没有扫描任何内容。</translation>
    </message>
    <message>
        <source>transactions: %1</source>
        <translation>事务：%1</translation>
    </message>
    <message>
        <source>templates: %1</source>
        <translation>模板：%1</translation>
    </message>
    <message>
        <source>combinations tried on %1: %2</source>
        <translation>已在 %1 上尝试的事务组合：%2</translation>
    </message>
    <message>
        <source>incomplete, with %1 undecided</source>
        <translation>不完整，%1 项未判定</translation>
    </message>
    <message>
        <source>Fix all</source>
        <translation>全部修复</translation>
    </message>
    <message>
        <source>Races</source>
        <translation>竞态</translation>
    </message>
    <message>
        <source>No race was found.</source>
        <translation>没有发现竞态。</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>What goes wrong</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>races: %1</source>
        <translation>竞态：%1</translation>
    </message>
    <message>
        <source>Replay under load</source>
        <translation>并发重放</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ScenarioEditor</name>
    <message>
        <source>Scenario</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>%1 The scenario that you had not saved comes back with Undo in the editor.</source>
        <translation>%1 在编辑器中撤销即可找回尚未保存的场景。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::SearchPanel</name>
    <message>
        <source>Cancelled. The search is incomplete.</source>
        <translation>已取消。搜索不完整。</translation>
    </message>
    <message>
        <source>Waiting for the server…</source>
        <translation>正在等待服务器…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::ServerButton</name>
    <message>
        <source>The server on which scenarios run</source>
        <translation>运行场景的服务器</translation>
    </message>
    <message>
        <source>Sandbox: %1</source>
        <translation>沙箱：%1</translation>
    </message>
    <message>
        <source>Sandbox</source>
        <translation>沙箱</translation>
    </message>
    <message>
        <source>Your own server…</source>
        <translation>你自己的服务器…</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::SessionRows</name>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 小时</translation>
    </message>
    <message>
        <source>transaction of %1</source>
        <translation>事务已持续 %1</translation>
    </message>
    <message>
        <source>Some of its statements may have been missed.</source>
        <translation>可能漏掉了它的一些语句。</translation>
    </message>
    <message>
        <source>▲ Most likely took the lock that is waited for</source>
        <translation>▲ 最有可能是它取得了被等待的锁</translation>
    </message>
    <message>
        <source>not seen; it usually runs here</source>
        <translation>未被看到；通常在此处运行</translation>
    </message>
    <message>
        <source>a template</source>
        <translation>模板</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::SessionTable</name>
    <message>
        <source>Follow</source>
        <translation>跟踪</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>账户</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Transaction</source>
        <translation>事务</translation>
    </message>
    <message>
        <source>Isolation</source>
        <translation>隔离级别</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::StartPage</name>
    <message>
        <source>See the locks of MySQL and MariaDB, step through a deadlock, and prove its fix.</source>
        <translation>查看 MySQL 和 MariaDB 的锁，单步调试死锁，并验证修复。</translation>
    </message>
    <message>
        <source>Step through an incident, on a real server</source>
        <translation>在真实服务器上单步查看一次事故</translation>
    </message>
    <message>
        <source>Bring your own</source>
        <translation>使用你自己的材料</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>deadlock</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>The delayed task</source>
        <translation>延时任务</translation>
    </message>
    <message>
        <source>Two single UPDATE statements, with no transaction around them, deadlock on one row. Watch each take one index record and ask for the other.</source>
        <translation>两条单独的 UPDATE 语句，外面没有事务，却在同一行上死锁。看它们各取得一条索引记录，再请求另一条。</translation>
    </message>
    <message>
        <source>wrong data</source>
        <translation>数据错误</translation>
    </message>
    <message>
        <source>The duplicate insert</source>
        <translation>重复插入</translation>
    </message>
    <message>
        <source>Two requests look for a row, find none, and both insert it. No lock stops them, and the obvious cure turns the duplicate into a deadlock.</source>
        <translation>两个请求查找同一行，都没找到，于是都插入了它。没有锁能阻止它们，而最直观的办法会把重复变成死锁。</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>最近的文件</translation>
    </message>
    <message>
        <source>Start page</source>
        <translation>起始页</translation>
    </message>
    <message>
        <source>Courses</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Go on with lesson %1 of %2</source>
        <translation>继续第 %1 课（共 %2 课）</translation>
    </message>
    <message>
        <source>%1 lessons, %2 minutes</source>
        <translation>%1 课，%2 分钟</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::StatementPane</name>
    <message>
        <source>Click a statement to see all of it.</source>
        <translation>点击一条语句查看全文。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Story</name>
    <message>
        <source>And %1 more.</source>
        <translation>另有 %1 个。</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>发生了什么</translation>
    </message>
    <message>
        <source>Selected</source>
        <translation>已选中</translation>
    </message>
    <message>
        <source>&lt;b&gt;F10&lt;/b&gt; runs the next step, &lt;b&gt;F11&lt;/b&gt; runs it lock by lock, and &lt;b&gt;F5&lt;/b&gt; runs on to a deadlock or the end.</source>
        <translation>&lt;b&gt;F10&lt;/b&gt; 执行下一步，&lt;b&gt;F11&lt;/b&gt; 逐个锁地执行，&lt;b&gt;F5&lt;/b&gt; 运行到死锁或结尾。</translation>
    </message>
    <message>
        <source>Note on step %1</source>
        <translation>步骤 %1 的说明</translation>
    </message>
    <message>
        <source>Who waits, and why</source>
        <translation>谁在等待，为什么</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>What this cannot tell</source>
        <translation>无法得知的内容</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>The earlier statements</source>
        <translation>先前的语句</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::TextDialog</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Mask literals, keys, hosts and users</source>
        <translation>对字面量、键、主机和用户脱敏</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::TimeChart</name>
    <message>
        <source>Waiters, longest wait and deadlocks over time</source>
        <translation>等待者、最长等待和死锁随时间的变化</translation>
    </message>
    <message>
        <source>Click or drag to go to that time</source>
        <translation>点击或拖动以转到该时间</translation>
    </message>
    <message>
        <source>%.0f s</source>
        <translation>%.0f 秒</translation>
    </message>
    <message>
        <source>Waiters</source>
        <translation>等待者</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>Deadlocks kept</source>
        <translation>保留的死锁</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::Timeline</name>
    <message>
        <source>victim</source>
        <translation>被回滚</translation>
    </message>
    <message>
        <source>timed out</source>
        <translation>已超时</translation>
    </message>
    <message>
        <source>error %1</source>
        <translation>错误 %1</translation>
    </message>
    <message>
        <source>never ended</source>
        <translation>未结束</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>deadlock</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>%1 waiting</source>
        <translation>%1 个在等待</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>seen</source>
        <translation>已观察到</translation>
    </message>
    <message>
        <source>guessed</source>
        <translation>猜测</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::TransactionsDialog</name>
    <message>
        <source>Start from two transactions</source>
        <translation>从两个事务开始</translation>
    </message>
    <message>
        <source>They take turns, statement by statement. Drag the steps into another order, or let Explore try every interleaving.</source>
        <translation>它们逐条语句轮流执行。可以拖动步骤调整先后，也可以让“探索”尝试所有交错方式。</translation>
    </message>
    <message>
        <source>Make a scenario</source>
        <translation>生成场景</translation>
    </message>
    <message>
        <source>Tables and rows</source>
        <translation>表和行</translation>
    </message>
    <message>
        <source>Session A</source>
        <translation>会话 A</translation>
    </message>
    <message>
        <source>Session B</source>
        <translation>会话 B</translation>
    </message>
    <message>
        <source>Fetch their tables from a server…</source>
        <translation>从服务器获取它们的表…</translation>
    </message>
    <message>
        <source>Paste the transactions first. The tables that they name are fetched, with their parents.</source>
        <translation>请先粘贴事务。LockScope 会获取其中用到的表及其父表。</translation>
    </message>
    <message>
        <source>The database&apos;s name</source>
        <translation>数据库名</translation>
    </message>
    <message>
        <source>Reading the table definitions…</source>
        <translation>正在读取表定义…</translation>
    </message>
    <message>
        <source>The definitions are your server&apos;s. The rows are made up to suit the statements.</source>
        <translation>表定义来自你的服务器。行是为配合这些语句而虚构的。</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::WaitCards</name>
    <message>
        <source>Suggest fix</source>
        <translation>建议修复</translation>
    </message>
    <message>
        <source>Show the locks</source>
        <translation>显示锁</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>✓ tested fix</source>
        <translation>✓ 已测试的修复</translation>
    </message>
    <message>
        <source>Waits by the time lost</source>
        <translation>按损失时间排列的等待</translation>
    </message>
</context>
<context>
    <name>lockscope::ui::WaitsPage</name>
    <message>
        <source>Kinds of wait</source>
        <translation>等待的类别</translation>
    </message>
    <message>
        <source>About %1 s were lost in waits, of %2</source>
        <translation>等待共损失约 %1 秒，涉及 %2</translation>
    </message>
</context>
</TS>
