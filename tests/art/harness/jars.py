JARS={}
USUAL=[]
command=threads_command=None
