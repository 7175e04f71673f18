name: <%.Name%>
uuid: <%.UUID%>
# The task is that of <%.Origin%>, retold. Before you publish it,
# ask its authors, and set the license and the rights_owner.
license: unknown
